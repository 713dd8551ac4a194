import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { brokenHost } from '../support/broken-host.ts'
import { edit, read } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'

/** As a host would be on which all that dsh-dev puts inside it has stopped working. */
const REFUSES_THE_PROBE = `require('node:module').registerHooks({ resolve(specifier, context, next) {
  if (specifier.includes('/host/inside/')) throw new Error('it has all changed')
  return next(specifier, context)
} })`

test('with no probe, call runs its tool in a scripted turn, and tells a failure from a result', async () => {
  const machine = brokenHost(REFUSES_THE_PROBE, { PHRASE: 'open-sesame-42' })
  const result = "args.text ? `${args.text} ${process.env.PHRASE}` : Promise.reject(new Error('no text'))"
  const cwd = writePlugin({ body: toolSource('say', result), files: { 'dsh-dev.yml': 'env: [PHRASE]' } })
  const said = await machine.cli(['call', 'say', '{"text":"hi"}'], { cwd })
  expect(said, said.output).toMatchObject({ status: 0, stdout: expect.stringMatching(/^hi (?!open-sesame)\S+\n$/) })
  expect(said.stderr).toMatch(/fails "Probe".*it has all changed.*runs as a scripted turn/)
  expect(await machine.cli(['call', 'say'], { cwd })).toMatchObject({ status: 1, stdout: 'Error: no text\n' })
  const mistyped = await machine.cli(['call', 'say', '{"text":1}'], { cwd })
  expect([mistyped.status, mistyped.stderr]).toEqual([2, expect.stringContaining('Wrong arguments for say')])
})

test('with no probe, surface finds a change in the request, and is never green', async () => {
  const machine = brokenHost(REFUSES_THE_PROBE)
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
  const { status, stdout } = await brokenHost(REFUSES_THE_PROBE).cli(['check', '--json'], { cwd })
  const [{ findings }] = JSON.parse(stdout).hosts
  const passed = findings.filter((one) => one.status === 'ok').map(({ name }) => name)
  expect(passed).toEqual(['Peer ranges', 'API', 'Install', 'Patch rows', 'Profile headless', 'Profile sdk'])
  expect(findings.flatMap((one) => one.notChecked)).toEqual(expect.arrayContaining(['LEFTOVER', 'NOT_ACTIVE']))
  expect(status).toBe(3)
})
