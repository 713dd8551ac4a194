import { existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf, failed } from '../support/errors.ts'
import { digest } from '../support/files.ts'
import { lock } from '../support/lock.ts'
import { cachePath } from '../support/paths.ts'
import { run } from '../support/process.ts'
import { lastLines, progress } from '../support/terminal.ts'
import { installDependencies, missingDependencies, withOwnCommand } from './dependencies.ts'
import { entryFiles } from './entries.ts'
import type { Manifest } from './plugin.ts'
import { sourceFiles } from './source.ts'

interface Package {
  dir: string
  manifest: Manifest
}

/** Installs the plugin's dependencies and builds it, each only if needed. */
export async function preparePlugin(plugin: Package): Promise<void> {
  const needsBuild = (): boolean => plugin.manifest.scripts?.build !== undefined && isStale(plugin)
  const manifest = isPrebuilt(plugin) ? { ...plugin.manifest, scripts: {} } : plugin.manifest
  if (!needsBuild() && missingDependencies(plugin.dir, manifest, 'run').length === 0) return
  // Parallel test workers all come here at once.
  await using _lock = await lock(cachePath('locks', digest(plugin.dir)))
  await installDependencies(plugin.dir, manifest)
  if (!needsBuild()) return
  progress(`Building ${plugin.manifest.name}`)
  await buildPlugin(plugin)
}

export async function buildPlugin({ dir, manifest }: Package): Promise<void> {
  // The same result as the script, without two Node start-ups on every save.
  if (manifest.scripts?.build === 'dsh-dev build') {
    const { bundlePlugin } = await import('./bundler.ts')
    await bundlePlugin(dir, manifest).catch(async (error: unknown) => {
      if (codeOf(error) !== 'BUILD_LACKS_PACKAGE') throw error
      // Browser code may inline a library from devDependencies.
      await installDependencies(dir, manifest, 'test')
      await bundlePlugin(dir, manifest)
    })
    return
  }
  const result = await run(['npm', 'run', '--silent', 'build'], { cwd: dir, env: withOwnCommand() })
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

/** An unpacked release: it names a build script, but has the output and neither the source nor the tools. */
export function isPrebuilt(plugin: Package): boolean {
  const hasSource = ['src', 'tsconfig.json', '.git'].some((name) => existsSync(join(plugin.dir, name)))
  return plugin.manifest.scripts?.build !== undefined && !hasSource && builtAt(plugin) > 0
}

function isStale(plugin: Package): boolean {
  const built = builtAt(plugin)
  if (built === 0 || isPrebuilt(plugin)) return built === 0
  return sourceFiles(plugin.dir, plugin.manifest).some((path) => newestIn(join(plugin.dir, path)) > built)
}

function newestIn(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0
  return readdirSync(path).reduce((newest, name) => Math.max(newest, newestIn(join(path, name))), 0)
}
