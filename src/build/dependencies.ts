import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { HOST_SCOPE } from '../host/acquire/locks.ts'
import { isHostPackage } from '../host/adapter/peers.ts'
import { type Manifest, type Package, installedPackage, readManifest } from '../project/plugin.ts'
import { type Workspace, peekManifest, workspaceOf } from '../project/workspace.ts'
import { lastLines, progress } from '../report/terminal.ts'
import { DevError, codeOf, failed, machineLacks, unlessBroken } from '../util/errors.ts'
import { digest } from '../util/files.ts'
import { lock } from '../util/lock.ts'
import { PLATFORM_PACKAGE, cachePath } from '../util/paths.ts'
import type { RunResult } from '../util/process.ts'
import semver from '../vendor/semver.ts'
import { addHostPeers, installWithoutHostPackages } from './host-packages.ts'
import { keepingOutput } from './keep-output.ts'
import { saveManagersFiles } from './manager-files.ts'
import { installWithoutOwnScripts } from './own-scripts.ts'
import { type Manager, managerOf } from './package-manager.ts'

export type Purpose = 'run' | 'test'

export const OWN_BUILD = 'dsh-dev build'

/** dsh-dev's own bundler needs none of the author's tools. */
function needsTools({ scripts }: Manifest, purpose: Purpose): boolean {
  return purpose === 'test' || (scripts?.build ?? OWN_BUILD) !== OWN_BUILD
}

/** What the plugin needs for `purpose` and Node would not find from its folder. */
export function missingDependencies({ dir, manifest }: Package, purpose: Purpose): string[] {
  const wanted = { ...(needsTools(manifest, purpose) ? manifest.devDependencies : {}), ...manifest.dependencies }
  return Object.keys(wanted).filter((name) => {
    if (isHostPackage(name) || name === PLATFORM_PACKAGE) return false
    const installed = installedPackage(dir, name)
    const range = semver.validRange(wanted[name])
    if (!installed) return true
    return (
      range !== null &&
      !semver.satisfies(peekManifest(installed).version ?? '0.0.0', range, { includePrerelease: true })
    )
  })
}

export async function installDependencies(plugin: Package, purpose: Purpose = 'run'): Promise<void> {
  if (missingDependencies(plugin, purpose).length === 0) return
  const workspace = workspaceOf(plugin.dir)
  const { root, members } = workspace
  // Parallel test workers all come here at once.
  await using _lock = await lock(cachePath('locks', digest('install', root)))
  const missing = missingDependencies(plugin, purpose)
  if (missing.length === 0) return
  const manager = await managerOf(workspace, true)
  progress(`Installing the dependencies of ${plugin.manifest.name}`)
  // An install without devDependencies would also remove those that are installed.
  const withTools =
    needsTools(plugin.manifest, purpose) || members.size > 0 || existsSync(join(root, 'node_modules/.bin'))
  const restoreManagersFiles = saveManagersFiles(root)
  const otherMembers = [...members.values()]
    .filter(({ dir }) => dir !== plugin.dir)
    .flatMap(({ dir }) => unlessBroken(() => ({ dir, manifest: readManifest(dir) })) ?? [])
  const packages = [plugin, ...otherMembers]
  try {
    // The install runs each package's own "prepare", which is often its build.
    await keepingOutput(packages, async () => {
      const { ok, output } = await runInstall(workspace, manager, withTools)
      if (!ok) throw installFailure(plugin, missing, output)
    })
  } catch (error) {
    // If only the package's own script failed, go on. The build runs it again, and can recover from more failures.
    const isOwnBuild = codeOf(error) === 'BUILD_FAILED' && plugin.manifest.scripts?.build !== undefined
    if (!isOwnBuild || missingDependencies(plugin, purpose).length > 0) throw error
  } finally {
    restoreManagersFiles()
  }
}

async function runInstall(workspace: Workspace, manager: Manager, withTools: boolean): Promise<RunResult> {
  const { root, lockfile } = workspace
  const exec = (args: string[]): Promise<RunResult> => manager.exec(args, root)
  let args = manager.install(lockfile !== undefined, withTools)
  let result = await exec(args)
  if (!result.ok && lockfile && manager.installWithoutLock && !isOwnScriptFailure(result.output)) {
    progress(`${basename(lockfile)} cannot be followed: installing other versions, without the project's own scripts`)
    args = manager.installWithoutLock(withTools)
    result = await installWithoutOwnScripts(root, args, exec)
  }
  if (result.ok && workspace.manager === 'npm' && withTools)
    await addHostPeers(root, (specs) => exec([...args, ...specs]))
  const lacksHostPackage = result.output.includes(HOST_SCOPE) && /404|ETARGET|NO_MATCHING_VERSION/.test(result.output)
  return !result.ok && lacksHostPackage && /^p?npm$/.test(workspace.manager)
    ? installWithoutHostPackages(workspace)
    : result
}

function isOwnScriptFailure(output: string): boolean {
  return /^> .* prepare$|prepare: Failed|^\$ .*\n[^]*ELIFECYCLE/m.test(output)
}

function installFailure({ dir, manifest }: Package, missing: string[], output: string): DevError {
  const shown = lastLines(output.replace(/^(Progress:|npm warn).*\n/gm, ''), 12)
  if (isOwnScriptFailure(output))
    return failed(
      'BUILD_FAILED',
      `A script of ${manifest.name} failed during its install:\n${shown}`,
      'Correct the source.',
    )
  const names =
    missing.length > 5 ? `${missing.slice(0, 5).join(', ')} and ${missing.length - 5} more` : missing.join(', ')
  return machineLacks(
    'DEPENDENCIES_MISSING',
    `${manifest.name} needs ${names}, and the install failed:\n${shown}`,
    `Install its dependencies in ${dir}, then try again.`,
  )
}
