import type { Package } from '../project/plugin.ts'
import { workspaceOf } from '../project/workspace.ts'
import { lastLines, progress } from '../report/terminal.ts'
import { codeOf, failed, machineLacks } from '../util/errors.ts'
import { digest } from '../util/files.ts'
import { lock } from '../util/lock.ts'
import { cachePath } from '../util/paths.ts'
import type { RunResult } from '../util/process.ts'
import { OWN_BUILD, installDependencies } from './dependencies.ts'
import { freshnessOf } from './freshness.ts'
import { borrowHostPackages, refuseOtherTypes } from './host-packages.ts'
import { localPackages } from './inputs.ts'
import { keepingOutput } from './keep-output.ts'
import { managerOf } from './package-manager.ts'
import { isPrebuilt } from './prebuilt.ts'

/** The `run` argument of `buildAll` for a command that builds once, does its work and ends. */
export const THIS_COMMAND: string = `${process.pid} ${performance.timeOrigin}`

/**
 * Brings each plugin, and each local library that it depends on, up to date with what is on disk. Within one `run`, a
 * build that is not ours is made at most once.
 */
export async function buildAll(plugins: readonly Package[], run?: string, done = new Set<string>()): Promise<void> {
  for (const plugin of plugins) {
    if (done.has(plugin.dir)) continue
    done.add(plugin.dir)
    const { dir, manifest } = plugin
    const script = isPrebuilt(plugin) ? undefined : manifest.scripts?.build
    await installDependencies(script ? plugin : { dir, manifest: { ...manifest, scripts: {} } })
    await buildAll(localPackages(plugin), run, done)
    if (script === OWN_BUILD) await bundle(plugin)
    else if (script) await runBuildScript(plugin, run)
  }
}

/** Runs every time. That is quicker than finding out whether it is needed, and it writes only what has changed. */
async function bundle(plugin: Package): Promise<void> {
  const { bundlePlugin } = await import('./bundler.ts')
  await bundlePlugin(plugin).catch(async (error: unknown) => {
    if (codeOf(error) !== 'BUILD_LACKS_PACKAGE') throw error
    // Browser code may inline a library from devDependencies.
    await installDependencies(plugin, 'test')
    await bundlePlugin(plugin)
  })
}

async function runBuildScript(plugin: Package, run: string | undefined): Promise<void> {
  const { dir, manifest } = plugin
  // Parallel test workers all come here at once.
  await using _lock = await lock(cachePath('locks', digest(dir)))
  const freshness = freshnessOf(plugin, run)
  if (freshness.isFresh) return
  progress(`Building ${manifest.name}`)
  const manager = await managerOf(workspaceOf(dir), false)
  await keepingOutput([plugin], async () => {
    const startedAt = Date.now()
    const build = (): Promise<RunResult> => manager.exec([...manager.run, 'build'], dir)
    let result = await build()
    while (!result.ok && (await borrowHostPackages(plugin, result.output))) result = await build()
    const { ok, output } = result
    if (!ok) refuseOtherTypes(plugin, output)
    if (!ok && /Refusing to run pnpm@/.test(output))
      throw machineLacks('NO_PACKAGE_MANAGER', lastLines(output, 3), 'Install the pnpm that "packageManager" names.')
    if (!ok)
      throw failed(
        'BUILD_FAILED',
        `The build of ${manifest.name} failed:\n${lastLines(output.replace(/^\s+at .*\n/gm, ''), 40)}`,
        'Correct the source.',
      )
    freshness.accept(startedAt)
  })
}
