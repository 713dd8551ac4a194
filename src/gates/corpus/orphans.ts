import { globSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { readTape, tapePaths } from '../../model/tape/file.ts'
import { TAPE_FOLDER } from '../../model/tape/folder.ts'
import { type Plugin, installedPackage } from '../../project/plugin.ts'
import { lastLines } from '../../report/terminal.ts'
import { failed } from '../../util/errors.ts'
import { readText } from '../../util/files.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { packagePath } from '../../util/paths.ts'
import { run } from '../../util/process.ts'
import semver from '../../vendor/semver.ts'
import { tapeName } from '../../model/tape/name.ts'

interface Named {
  file: string
  titles: string[]
}

interface PlaywrightSuite {
  title: string
  suites?: PlaywrightSuite[]
  specs: { title: string; file: string; tests: { projectName: string }[] }[]
}

/** Asks the plugin's own runner, since titles may be computed. */
async function listed({ dir }: Plugin, runner: 'playwright' | 'vitest', config: string): Promise<Named[]> {
  const program = installedPackage(dir, runner === 'vitest' ? runner : '@playwright/test')
  using scratch = tempFolder()
  const report = join(scratch.path, 'tests.json')
  const args =
    runner === 'vitest'
      ? [packagePath('dist/gates/corpus/list-vitest.js'), report, config]
      : [
          join(program ?? '', 'cli.js'),
          'test',
          '--list',
          '--pass-with-no-tests',
          '--reporter=json',
          `--config=${config}`,
        ]
  const result =
    program &&
    (await run([process.execPath, ...args], {
      cwd: dir,
      env: { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    }))
  if (!result || !result.ok) {
    const cause = result ? lastLines(result.output, 5) : 'it is not installed.'
    throw failed(
      'TESTS_UNLISTED',
      `${runner} cannot list the tests, so no tape is known to be unused: ${cause}`,
      'Get the tests to load first.',
    )
  }
  const found = JSON.parse(readText(report, 64) ?? '[]')
  if (runner === 'vitest') return found
  const below = ({ specs, suites = [] }: PlaywrightSuite, above: string[]): Named[] => [
    ...specs.flatMap(({ title, file, tests }) =>
      [[], ...tests.map(({ projectName }) => [projectName])].map((project) => ({
        file: resolve(found.config.rootDir, file),
        titles: [...above, title, ...project],
      })),
    ),
    ...suites.flatMap((suite) => below(suite, suite.title ? [...above, suite.title] : above)),
  ]
  return (found.suites as PlaywrightSuite[]).flatMap((file) => below(file, []))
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
    const names = new Set(
      left.length > 0 ? (await listed(plugin, runner, config)).map((test) => tapeName(plugin.dir, test)) : [],
    )
    left = left.filter((path) => !names.has(basename(path)))
  }
  return left
}

/** Of every host. One that the proxy made alone belongs to no test. */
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
