import { join } from 'node:path'
import { expect, test } from 'vitest'
import { beforeAnyRow } from '../../src/host/adapter/early.ts'
import { HOOKS } from '../../src/host/protocol/hooks.ts'
import { yamlText } from '../../src/util/yaml.ts'
import { check } from '../support/check.ts'
import { ROOT, newMachine } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'
import { runVitest } from '../support/runners.ts'

/** A plugin that leaves a timer behind, on a host whose private parts cannot be hooked into. */
function pluginWithoutHooks(files = {}) {
  const disabled = beforeAnyRow(join(ROOT, 'tests/fixtures/take-away-hooks.js'), 'takeAway(ctx)', 'enabled')
  return writePlugin({
    body: 'setInterval(() => {}, 60_000).unref()',
    files: { ...files, 'cordis.patch.yml': yamlText([{ insert: [{ id: 'sample', name: 'dsh-sample', disabled }] }]) },
  })
}

test('check names each hook that it has not got, is ok on nothing that needs one, and exits 3', async () => {
  // The only locked host on which every hook is used.
  const flags = ['--host-version', '0.1.5-rc.1']
  const { status, ok, findings } = await check(pluginWithoutHooks(), flags, { DSH_BIN: undefined })
  const notChecked = findings.filter((one) => one.status === 'skipped')
  const unnamed = Object.entries(HOOKS).filter(([, what]) => !notChecked.some(({ detail }) => detail.includes(what)))
  expect(unnamed).toEqual([])
  expect(notChecked.flatMap((one) => one.notChecked)).toEqual(
    expect.arrayContaining(['LEFTOVER', 'STEP_SWALLOWED', 'PROMPT_UNSTEADY', 'WRONG_FOLDER']),
  )
  expect(findings.filter(({ name }) => /^(Unload|Turns|Steady prompt|Files)$/.test(name))).toEqual([])
  expect([status, ok]).toEqual([3, false])
})

test("surface reads the model's request in place of what it cannot see, and exits 3", async () => {
  const { status, stdout } = await newMachine().cli(['surface', '--json'], { cwd: pluginWithoutHooks() })
  const { findings } = JSON.parse(stdout)
  const notChecked = findings.find(({ name }) => name === 'Not checked')
  expect([status, notChecked.detail]).toEqual([3, expect.stringContaining('cannot see who registers each')])
})

test("an author's test fails, and names what cannot be seen", async () => {
  const machine = newMachine()
  const cwd = pluginWithoutHooks({
    'a.test.ts': `import { expect, test } from 'dsh-dev-platform/vitest'
test('starts', ({ dsh }) => expect(dsh.logs).toBeDefined())`,
  })
  asProject(machine, cwd)
  const { status, tests } = await runVitest(machine, cwd)
  expect([status, tests.starts]).toEqual([1, expect.stringContaining('dsh-dev cannot see')])
})
