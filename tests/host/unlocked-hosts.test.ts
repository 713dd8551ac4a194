import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ALL_FEATURES, clauseOf } from '../../src/runtime/contract/clauses.ts'
import { check } from '../support/check.ts'
import { IMITATIONS } from '../support/imitations.ts'
import { ACTIONLINT, ROOT, THOROUGH, UNLOCKED, UNMEASURED, edit, newMachine, unlockedHost } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'
import { runPlaywright } from '../support/runners.ts'

const VERSIONS = [UNLOCKED, ...Object.keys(IMITATIONS)]

const machineOn = (version) => newMachine({ ...UNMEASURED, ...unlockedHost(version) })

test.each(VERSIONS)('DSH %s passes every clause of the contract', async (version) => {
  const args = version === UNLOCKED ? [version] : []
  const { status, stdout, output } = await machineOn(version).run(['node', join(ROOT, 'scripts/contract.ts'), ...args])
  const lines = [`DSH ${version}`, ...ALL_FEATURES.map((feature) => `ok   ${clauseOf(feature).title}`)]
  expect([status, stdout], output).toEqual([0, `${lines.join('\n')}\n`])
})

test('the weekly workflow that runs it is valid', async () => {
  const linted = await newMachine().run([ACTIONLINT, '.github/workflows/hosts.yml'], { cwd: ROOT })
  expect(linted).toMatchObject({ status: 0, output: '' })
})

/** Its secret has a name that does not give it away, and comes from its schema's default. */
const WITH_SECRET = `import Schema from '@deepseek-ai/schemastery'
import { defineTool } from '@deepseek-ai/dsh-tools'
export const inject = ['tools']
export const Config = Schema.object({ phrase: Schema.string().role('secret').default('open-sesame-42') })
export function apply(ctx, config) {
  ${toolSource('say', '`one ${config.phrase}`')}
}`

const BROWSER_TEST = `import { expect, test } from 'dsh-dev-platform/playwright'
test('says', async ({ dsh }) => {
  dsh.model.script({ calls: [{ tool: 'say' }] }, 'Said.')
  expect(await dsh.send('Say it.')).toHaveToolResult('say', 'one')
  await expect(dsh.toolCalls.filter({ hasText: 'say' }).first()).toBeVisible()
})`

const newPlugin = (files = {}) =>
  writePlugin({ files: { 'index.js': WITH_SECRET, 'dsh-dev.yml': 'companions: []', ...files } })

// The last has all the changes of the one before it.
describe.each(THOROUGH ? VERSIONS : VERSIONS.slice(-1))('on DSH %s', (version) => {
  test('dev reloads, and call runs the new code and hides a secret', async () => {
    const machine = machineOn(version)
    const cwd = newPlugin()
    const dev = machine.startCli(['dev', '--port', '0'], { cwd })
    await dev.next(/Started in/)
    edit(join(cwd, 'index.js'), 'one ', 'two ')
    await dev.next(/Reloaded in/)
    expect(dev.seen.output).not.toMatch(/warn|error/i)
    const { status, stdout, stderr } = await machine.cli(['call', 'say'], { cwd })
    expect([status, stdout, stderr]).toEqual([0, expect.stringMatching(/^two (?!open-sesame)\S+\n$/), ''])
  })

  test('surface finds a change', async () => {
    const machine = machineOn(version)
    const cwd = newPlugin()
    expect(await machine.cli(['surface'], { cwd })).toMatchObject({ status: 0 })
    edit(join(cwd, 'index.js'), 'The say tool', 'The telling tool')
    const { status, stdout } = await machine.cli(['surface', '--json'], { cwd })
    const { drift } = JSON.parse(stdout)
    expect([status, drift]).toMatchObject([1, [{ kind: 'tool', name: 'say', source: 'plugin dsh-sample' }]])
  })

  test('check judges every rule, and finds a listener that is left behind', async () => {
    const cwd = newPlugin({ 'dsh-dev.yml': 'calls: [{ tool: say }]' })
    edit(
      join(cwd, 'index.js'),
      'config) {',
      "config) {\n  const root = ctx[Symbol.for('cordis.root')] ?? ctx.root\n  root.on('tools/change', () => {})",
    )
    const { status, findings, output } = await check(cwd, [], { ...UNMEASURED, ...unlockedHost(version) })
    const unusual = findings.filter((one) => one.status === 'fail' || one.notChecked)
    expect([status, unusual], output).toMatchObject([
      1,
      [{ code: 'LEFTOVER', detail: expect.stringContaining('a listener for tools/change') }],
    ])
  })

  test('a browser test passes', async () => {
    const machine = machineOn(version)
    const cwd = newPlugin({
      'playwright.config.ts': "import { dshConfig } from 'dsh-dev-platform/playwright'\nexport default dshConfig()",
      'tests/e2e/say.spec.ts': BROWSER_TEST,
    })
    asProject(machine, cwd)
    const { tests, output } = await runPlaywright(machine, cwd)
    expect(tests, output).toEqual({ says: 'passed' })
  })
})
