import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { brokenHostIn } from '../support/broken-host.ts'
import { edit, newMachine, read } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'

/** As a host would be on which all that dsh-dev puts inside it has stopped working. */
const REFUSES_THE_PROBE = `require('node:module').registerHooks({ resolve(specifier, context, next) {
  if (specifier.includes('/host/inside/')) throw new Error('it has all changed')
  return next(specifier, context)
} })`

// One host for the file, so that it is tried against the contract once.
const dir = mkdtempSync(join(tmpdir(), 'dsh-test-'))
const hostVariables = brokenHostIn(dir, REFUSES_THE_PROBE)
afterAll(() => rmSync(dir, { recursive: true }))

const withoutProbe = (env = {}) => newMachine({ ...hostVariables, ...env })

test('with no probe, call runs its tool in a scripted turn, and tells a failure from a result', async () => {
  const machine = withoutProbe({ PHRASE: 'open-sesame-42' })
  const result =
    'args.text ? [args.text, config.mood, process.env.PHRASE, config.licence, config.apiKey].join() : fail()'
  const cwd = writePlugin({
    files: {
      'dsh-dev.yml': 'env: [PHRASE]',
      'cordis.patch.yml': `- insert: [{ id: sample, name: dsh-sample, config: { mood: cheerful, licence: marked-as-one, apiKey: named-as-one } }]`,
      'index.js': `import Schema from '@deepseek-ai/schemastery'
import { defineTool } from '@deepseek-ai/dsh-tools'
export const inject = ['tools']
export const Config = Schema.object({ mood: Schema.string(), licence: Schema.string().role('secret'), apiKey: Schema.string() })
const fail = () => { process.stdout.write('a line with no end'); throw new Error('no text') }
export function apply(ctx, config) { ${toolSource('say', result)} }`,
    },
  })
  const said = await machine.cli(['call', 'say', '{"text":"hi"}'], { cwd })
  const stdout = 'hi,cheerful,⟦secret.PHRASE⟧,⟦secret.licence⟧,⟦secret.apiKey⟧\n'
  expect(said, said.output).toMatchObject({ status: 0, stdout })
  expect(said.stderr).toMatch(/fails "Probe".*it has all changed.*runs as a scripted turn/)
  expect(await machine.cli(['call', 'say'], { cwd })).toMatchObject({ status: 1, stdout: 'Error: no text\n' })
})

test('with no probe, call refuses an argument of the wrong type', async () => {
  const cwd = writePlugin({ body: toolSource('say') })
  const { status, stderr } = await withoutProbe().cli(['call', 'say', '{"text":1}'], { cwd })
  expect([status, stderr]).toEqual([2, expect.stringContaining('Wrong arguments for say')])
})

test('with no probe, surface finds a change in the request, and is never green', async () => {
  const machine = withoutProbe()
  const section = "ctx.get('systemPrompt').section({ name: 'mine', order: 150, text: 'Be brief.' })"
  const cwd = writePlugin({ body: `${toolSource('say')}\n${section}` })
  const first = await machine.cli(['surface'], { cwd })
  expect([first.status, first.stdout], first.output).toEqual([3, expect.stringContaining('Only the first request')])
  expect(read(cwd, '.dsh-dev/surface.0.2.1-rc.2.sdk.json')).not.toContain(machine.tmp)
  expect(existsSync(join(cwd, '.dsh-dev/surface.json'))).toBe(false)

  edit(join(cwd, 'index.js'), 'The say tool', 'The telling tool')
  edit(join(cwd, 'index.js'), 'Be brief', 'Be long')
  const { status, stdout } = await machine.cli(['surface', '--json'], { cwd })
  const changes = JSON.parse(stdout).drift.map(({ kind, source }) => `${kind} of ${source}`)
  expect([status, changes.toSorted()]).toEqual([1, ['section of plugin dsh-sample', 'tool of plugin dsh-sample']])
})

test('with no probe, check runs what needs none, and names the rules that it could not judge', async () => {
  const cwd = writePlugin({ body: 'setInterval(() => {}, 60_000).unref()' })
  const { status, stdout } = await withoutProbe().cli(['check', '--json'], { cwd })
  const [{ findings }] = JSON.parse(stdout).hosts
  const passed = findings.filter((one) => one.status === 'ok').map(({ name }) => name)
  expect(passed).toEqual(['Peer ranges', 'API', 'Install', 'Patch rows', 'Profile headless', 'Profile sdk'])
  expect(findings.flatMap((one) => one.notChecked)).toEqual(expect.arrayContaining(['LEFTOVER', 'NOT_ACTIVE']))
  expect(status).toBe(3)
})

test('a command that has no such route takes the nearest host, unless this one was named', async () => {
  const cwd = writePlugin()
  const onPath = withoutProbe({ DSH_BIN: undefined })
  const found = await onPath.cli(['corpus', 'check', '--json'], { cwd, env: { PATH: `${dir}:${onPath.env.PATH}` } })
  const replacedHost = { usedVersion: '0.2.1-rc.2', reason: expect.stringContaining('fails "Probe"') }
  expect(JSON.parse(found.stdout), found.stderr).toMatchObject({ replacedHost })
  const named = await withoutProbe().cli(['corpus', 'check', '--json'], { cwd })
  expect([named.status, JSON.parse(named.stdout).error.code]).toEqual([3, 'FEATURE_UNSUPPORTED'])
})
