import { existsSync, readdirSync, statSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { failed } from '../support/errors.ts'
import { packagePath } from '../support/paths.ts'
import { run } from '../support/process.ts'
import { lastLines, progress } from '../support/terminal.ts'
import { installDependencies } from './dependencies.ts'
import { entryFiles } from './entries.ts'
import type { Manifest } from './plugin.ts'

interface Package {
  dir: string
  manifest: Manifest
}

/** Installs the plugin's dependencies and builds it, each only if needed. */
export async function preparePlugin(plugin: Package): Promise<void> {
  await installDependencies(plugin.dir, plugin.manifest)
  if (!plugin.manifest.scripts?.build || !isStale(plugin)) return
  progress(`Building ${plugin.manifest.name}`)
  await buildPlugin(plugin)
}

export async function buildPlugin({ dir, manifest }: Package): Promise<void> {
  // The same result as the script, without two Node start-ups on every save.
  if (manifest.scripts?.build === 'dsh-dev build') {
    const { bundlePlugin } = await import('./bundler.ts')
    await bundlePlugin(dir, manifest)
    return
  }
  const PATH = [process.env.PATH, packagePath('bin')].join(delimiter)
  const result = await run(['npm', 'run', '--silent', 'build'], { cwd: dir, env: { ...process.env, PATH } })
  if (!result.ok) {
    throw failed(
      'BUILD_FAILED',
      `The build of ${manifest.name} failed:\n${lastLines(result.output, 20)}`,
      'Correct the source.',
    )
  }
}

/** When the plugin's output last changed, or 0 if some of it is missing. */
export function builtAt({ dir, manifest }: Package): number {
  const entries = [...entryFiles(manifest).values()]
  if (entries.some((file) => !existsSync(join(dir, file)))) return 0
  return Math.max(0, ...entries.map((file) => newestIn(join(dir, dirname(file) === '.' ? file : dirname(file)))))
}

function isStale(plugin: Package): boolean {
  const built = builtAt(plugin)
  return built === 0 || newestIn(join(plugin.dir, 'src')) > built
}

function newestIn(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0
  return readdirSync(path).reduce((newest, name) => Math.max(newest, newestIn(join(path, name))), 0)
}
