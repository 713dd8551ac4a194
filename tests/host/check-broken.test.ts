import { join } from 'node:path'
import { expect, test } from 'vitest'
import { BROKEN_PLUGINS } from '../fixtures/broken-plugins.ts'
import { check } from '../support/check.ts'
import { UNMEASURED, read, tempDir } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'

test.each(Object.keys(BROKEN_PLUGINS))('%s gets exit 1 and its cause, and the rest is not checked', async (mistake) => {
  const { plugin, flags = [], code = expect.any(String), says, place } = BROKEN_PLUGINS[mistake]
  const junit = join(tempDir(), 'check.xml')
  const env = /imported file/.test(mistake) ? {} : UNMEASURED
  const { status, findings, output } = await check(writePlugin(plugin), ['--junit', junit, ...flags], env)
  const failures = findings.filter((one) => one.status === 'fail')
  expect(failures).toContainEqual(expect.objectContaining({ code, detail: expect.stringMatching(says), ...place }))
  expect(findings).toContainEqual(expect.objectContaining({ status: 'skipped' }))
  expect(status).toBe(1)
  expect(output).not.toMatch(/(^|\\n)\s+at /m)
  expect(read(junit).match(/<failure /g)).toHaveLength(failures.length)
})
