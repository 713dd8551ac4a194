import { join } from 'node:path'
import { expect, test } from 'vitest'
import { BROKEN_PLUGINS } from '../fixtures/broken-plugins.ts'
import { UNMEASURED, newMachine, read } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'

test.each(Object.keys(BROKEN_PLUGINS))('%s gets exit 1 and a one-line cause', async (mistake) => {
  const [plugin, cause] = BROKEN_PLUGINS[mistake]
  const machine = newMachine(/imported file/.test(mistake) ? {} : UNMEASURED)
  const junit = join(machine.dir, 'check.xml')
  const { status, stdout, output } = await machine.cli(['check', '--junit', junit], { cwd: writePlugin(plugin) })
  const failures = stdout.split('\n').filter((line) => line.startsWith('FAIL'))
  expect([status, failures], output).toEqual([1, expect.arrayContaining([expect.stringMatching(cause)])])
  expect(output).not.toMatch(/^\s+at /m)
  expect(read(junit).match(/<failure /g)).toHaveLength(failures.length)
})
