import { globSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { readTape, tapePaths } from '../../model/tape/file.ts'
import { TAPE_FOLDER } from '../../model/tape/folder.ts'
import { type Plugin, installedPackage } from '../../project/plugin.ts'
import { lastLines } from '../../report/terminal.ts'
import { type DevError, failed } from '../../util/errors.ts'
import { readText } from '../../util/files.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { packagePath } from '../../util/paths.ts'
import { run } from '../../util/process.ts'
import semver from '../../vendor/semver.ts'
import { tapeName } from '../../model/tape/name.ts'

type Runner = 'playwright' | 'vitest'

interface ListedTest {
  file: string
  titles: string[]
}

interface PlaywrightSuite {
  title: string
  suites?: PlaywrightSuite[]
  specs: { title: string; file: string; tests: { projectName: string }[] }[]
}

/** Asks the plugin's own runner, since titles may be computed. */
async function listTests({ dir }: Plugin, runner: Runner, config: string): Promise<ListedTest[]> {
  const cannotList = (cause: string): DevError =>
    failed(
      'TESTS_UNLISTED',
      `${runner} cannot list the tests, so no tape is known to be unused: ${cause}`,
      'Get the tests to load first.',
    )
  const program = installedPackage(dir, runner === 'vitest' ? runner : '@playwright/test')
  if (!program) throw cannotList('it is not installed.')

  using scratch = tempFolder()
  const reportPath = join(scratch.path, 'tests.json')
  const args =
    runner === 'vitest'
      ? [packagePath('dist/gates/corpus/list-vitest.js'), reportPath, config]
      : [join(program, 'cli.js'), 'test', '--list', '--pass-with-no-tests', '--reporter=json', `--config=${config}`]
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: reportPath }
  const result = await run([process.execPath, ...args], { cwd: dir, env })
  if (!result.ok) throw cannotList(lastLines(result.output, 5))

  const report = JSON.parse(readText(reportPath, 64) ?? '[]')
  if (runner === 'vitest') return report
  return (report.suites as PlaywrightSuite[]).flatMap((file) => testsInSuite(file, [], report.config.rootDir))
}

/** Each test is listed by its titles alone, and again with each project's name, since a tape's name may have either. */
function testsInSuite({ specs, suites = [] }: PlaywrightSuite, parentTitles: string[], rootDir: string): ListedTest[] {
  const listed: ListedTest[] = []
  for (const spec of specs) {
    const file = resolve(rootDir, spec.file)
    const titles = [...parentTitles, spec.title]
    listed.push({ file, titles })
    for (const { projectName } of spec.tests) listed.push({ file, titles: [...titles, projectName] })
  }
  for (const suite of suites) {
    const titles = suite.title ? [...parentTitles, suite.title] : parentTitles
    listed.push(...testsInSuite(suite, titles, rootDir))
  }
  return listed
}

/** Those of `tapes` whose test is gone. */
export async function orphansAmong(plugin: Plugin, tapes: string[]): Promise<string[]> {
  let left = tapes
  const configs = (name: string): string[] =>
    globSync(`{,*/,*/*/}${name}*.config.*`, { cwd: plugin.dir }).filter((path) => !path.includes('node_modules/'))
  // With no config of its own name, vitest takes Vite's, or none.
  const hasPlainVitest =
    installedPackage(plugin.dir, 'vitest') && !configs('vitest').some((path) => path.startsWith('vitest.config.'))
  const runs = [
    ...configs('playwright').map((config) => ['playwright', config] as const),
    ...[...configs('vitest'), ...(hasPlainVitest ? [''] : [])].map((config) => ['vitest', config] as const),
  ]
  if (runs.length === 0 && left.length > 0)
    throw failed(
      'TESTS_UNLISTED',
      'There is no test runner here to say which tapes are used.',
      'Install the dependencies.',
    )
  for (const [runner, config] of runs) {
    if (left.length === 0) break
    const tests = await listTests(plugin, runner, config)
    const names = new Set(tests.map((test) => tapeName(plugin.dir, test)))
    left = left.filter((path) => !names.has(basename(path)))
  }
  return left
}

/** The tapes that tests recorded, on any host. A tape that the proxy made alone belongs to no test. */
export function tapesOfTests({ dir }: Plugin): string[] {
  const root = join(dir, TAPE_FOLDER)
  const folders = [
    root,
    ...globSync('*/', { cwd: root })
      .filter((name) => semver.valid(name))
      .map((name) => join(root, name)),
  ]
  return folders.flatMap(tapePaths).filter((path) => readTape(path).corpus !== undefined)
}
