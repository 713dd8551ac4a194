import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { ROOT, read } from './machine.ts'

const BIN = join(ROOT, 'node_modules/.bin')

/**
 * Runs a plugin's vitest tests. `tests` has, by title, 'passed' or the test's errors, and `outside` the errors that
 * belong to no test.
 */
export async function runVitest(machine, cwd, { args = [], env = {} } = {}) {
  const file = join(machine.dir, 'vitest.json')
  const limits = ['--testTimeout=60000', '--hookTimeout=60000']
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile=${file}`]
  const { status, output } = await machine.run([join(BIN, 'vitest'), 'run', ...limits, ...reporters, ...args], {
    cwd,
    env,
  })
  const { testResults } = JSON.parse(read(file))
  const tests = {}
  for (const { title, status: state, failureMessages } of testResults.flatMap((one) => one.assertionResults))
    tests[title] = failureMessages.join('\n') || state
  return { status, output, tests, outside: testResults.map(({ message }) => message).filter(Boolean) }
}

/** The same for its Playwright tests. */
export async function runPlaywright(machine, cwd, { args = [], env = {} } = {}) {
  const file = join(machine.dir, 'playwright.json')
  const { status, output } = await machine.run([join(BIN, 'playwright'), 'test', '--reporter=list,json', ...args], {
    cwd,
    env: { PLAYWRIGHT_JSON_OUTPUT_FILE: file, ...env },
  })
  const report = JSON.parse(read(file))
  const textOf = ({ message }) => stripVTControlCharacters(message)
  const tests = {}
  const collect = ({ specs = [], suites = [] }) => {
    for (const spec of specs) {
      const [result] = spec.tests[0].results
      tests[spec.title] = result.errors.map(textOf).join('\n') || result.status
    }
    suites.forEach(collect)
  }
  collect(report)
  return { status, output, tests, outside: report.errors.map(textOf) }
}
