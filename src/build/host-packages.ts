import { existsSync, globSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { HOST_SCOPE } from '../host/acquire/locks.ts'
import { QUICK_AND_QUIET_ENV, pnpmCommand } from '../host/acquire/pnpm.ts'
import { isHostPackage } from '../host/adapter/peers.ts'
import { hostModules } from '../host/adapter/survey.ts'
import { FIRST_HOST } from '../host/adapter/traits.ts'
import { findHost } from '../host/host.ts'
import { type Package, installedPackage } from '../project/plugin.ts'
import { type Workspace, peekManifest } from '../project/workspace.ts'
import { lastLines, progress } from '../report/terminal.ts'
import { machineLacks } from '../util/errors.ts'
import { linkTo } from '../util/files.ts'
import { packagePath } from '../util/paths.ts'
import { type RunResult, run } from '../util/process.ts'
import semver from '../vendor/semver.ts'
import { installWithoutOwnScripts } from './own-scripts.ts'
import { withOwnCommand } from './package-manager.ts'

// Plugins have DSH's packages as devDependencies, for their types. A registry may lack those versions, and npm cannot resolve them.

/**
 * A build may import a peer of one of DSH's packages. npm does not finish resolving those peers, so they are installed
 * here, one level at a time.
 */
export async function addHostPeers(root: string, install: (specs: string[]) => Promise<RunResult>): Promise<void> {
  const wanted = new Map<string, string>()
  while (true) {
    const countBefore = wanted.size
    for (const dir of globSync(`node_modules/${HOST_SCOPE}*`, { cwd: root })) {
      const { peerDependencies = {}, peerDependenciesMeta = {} } = peekManifest(join(root, dir))
      for (const [name, range] of Object.entries<string>(peerDependencies))
        if (isHostPackage(name) && !peerDependenciesMeta[name]?.optional && !installedPackage(root, name))
          wanted.set(name, range)
    }
    if (wanted.size === countBefore) return
    const result = await install([...wanted].map(([name, range]) => `${name}@${range}`))
    // No error: the build will fail if it needs the missing one.
    if (!result.ok) return
  }
}

/** The last try of an install that failed for want of one of DSH's packages. */
export function installWithoutHostPackages({ root, manager, lockfile }: Workspace): Promise<RunResult> {
  progress("The registry lacks some of DSH's packages: installing without them")
  const flags = [
    '--config.auto-install-peers=false',
    '--config.strict-dep-builds=false',
    '--config.confirm-modules-purge=false',
    '--config.pm-on-fail=ignore',
  ]
  const layout = manager === 'pnpm' ? [] : ['--config.node-linker=hoisted']
  const hook = `--config.pnpmfile=${packagePath('dist/build/without-host-hook.js')}`
  const pnpm = (args: string[]): Promise<RunResult> =>
    run([...pnpmCommand(), ...args, ...flags, ...layout, hook], {
      cwd: root,
      env: { ...withOwnCommand(), ...QUICK_AND_QUIET_ENV },
    })
  // A rebuild needs the lockfile that this writes. The caller takes that back.
  const install = ['install', '--no-frozen-lockfile']
  return lockfile ? installWithoutOwnScripts(root, install, pnpm) : pnpm(install)
}

/**
 * Links the DSH packages that a failed build could not find, from the locked host that has type declarations. Returns
 * whether it linked any.
 */
export async function borrowHostPackages({ dir }: Package, buildOutput: string): Promise<boolean> {
  const named = buildOutput.matchAll(
    /(?:Cannot find module|module name in augmentation, module) '(@deepseek-ai\/[\w-]+)/g,
  )
  const absent = [...new Set([...named].map(([, name = '']) => name))].filter((name) => !installedPackage(dir, name))
  if (absent.length === 0) return false
  const modules = hostModules(await findHost({ version: FIRST_HOST }))
  const found = absent.filter((name) => existsSync(join(modules, name)))
  if (found.length > 0) progress(`Taking ${found.join(', ')} from DSH ${FIRST_HOST}, for the build's types`)
  for (const name of found) linkTo(realpathSync(join(modules, name)), join(dir, 'node_modules', name))
  return found.length > 0
}

/** Throws if the build failed against other versions of DSH's types than the author's. The source may then be fine. */
export function refuseOtherTypes({ dir, manifest }: Package, buildOutput: string): void {
  const other = Object.entries(manifest.devDependencies ?? {}).find(([name, range]) => {
    if (!isHostPackage(name) || !semver.validRange(range)) return false
    const installed = installedPackage(dir, name)
    if (!installed) return buildOutput.includes(name)
    return (
      /error TS\d/.test(buildOutput) &&
      !semver.satisfies(peekManifest(installed).version, range, { includePrerelease: true })
    )
  })
  if (!other) return
  const message = `The build of ${manifest.name} needs ${other.join('@')}, which is not installed:\n${lastLines(buildOutput, 5)}`
  throw machineLacks(
    'DEPENDENCIES_MISSING',
    message,
    'Install it from a registry that has it, or check the published package.',
  )
}
