// Whole runs of `check`, which prove that the evidence that tests/rules judges is what a real host gives.
import { expect, test } from 'vitest'
import { casesOf, writeCasePlugin } from '../rules/cases.ts'
import { RUNS, findingOf, otherFailures } from '../rules/runs.ts'
import { check } from '../support/check.ts'
import { HOST_MEASURED, THOROUGH, read, tempDir, writeFiles } from '../support/machine.ts'
import { commitAll } from '../support/plugins.ts'

const FAULTY_RUNS = Object.keys(RUNS).filter((run) => run !== 'healthy' && (RUNS[run].live || THOROUGH))

test.each(FAULTY_RUNS)(
  'the run %s gives the finding of each of its cases, at its line',
  { timeout: 400_000 },
  async (run) => {
    const { host, also = [], isMeasured } = RUNS[run]
    const cwd = writeCasePlugin(tempDir(), run)
    const flags = ['--sarif', 'found.sarif', ...(host ? ['--host-version', host] : [])]
    const { status, findings } = await check(cwd, flags, { ...(isMeasured && HOST_MEASURED), DSH_BIN: undefined })
    for (const one of casesOf(run)) expect(findings, one.folder).toContainEqual(findingOf(one))
    expect(otherFailures(run, findings)).toEqual(also)

    const failures = findings.filter((finding) => finding.status === 'fail')
    const { results } = JSON.parse(read(cwd, 'found.sarif')).runs[0]
    expect(results.filter(({ level }) => level === 'error')).toHaveLength(failures.length)
    expect(status).toBe(failures.length > 0 ? 1 : 0)
  },
)

test('the twins pass, with each of their pages opened and their settings kept', { timeout: 400_000 }, async () => {
  const cwd = writeCasePlugin(tempDir(), 'healthy')
  commitAll(writeFiles(cwd, { 'README.md': '    dsh plugin --profile web add github:someone/dsh-sample\n' }))
  const { status, findings } = await check(cwd, [], {})
  // Its preset rows and its computed names are all that compat has to say of it.
  expect(findings.filter((one) => one.status !== 'ok').map(({ code }) => code)).toEqual([
    'PEERS_TOO_WIDE',
    'API_UNKNOWN',
  ])
  expect(status).toBe(0)
  expect(findings.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      'Git install',
      'Browser',
      'Browser, in Chinese',
      'Saved settings',
      'Profile headless',
      'Profile sdk',
    ]),
  )
})
