import { delimiter } from 'node:path'
import { toolsFolder } from '../../host/acquire/launcher.ts'
import { QUICK_AND_QUIET_ENV, isRegistryFailure } from '../../host/acquire/pnpm.ts'
import type { Host } from '../../host/host.ts'
import type { Bundle } from '../../home/description.ts'
import { homeLayout } from '../../home/layout.ts'
import { bundlesOf, parseProfileManifest } from '../../home/manifest.ts'
import { type Workspace, workspaceOf } from '../../project/workspace.ts'
import { compileCache } from '../../runtime/compile-cache.ts'
import type { Folders } from '../../runtime/throwaway.ts'
import { failed, machineLacks } from '../../util/errors.ts'
import { readText, writeText } from '../../util/files.ts'
import { type RunResult, run } from '../../util/process.ts'
import { parseYaml, yamlText } from '../../util/yaml.ts'
import type { Subject } from './package/subject.ts'

/** Adds the tarball, after the bundles that it needs, as a user would. Returns what to tell the author. */
export async function addPlugins(
  { project, packed, others }: Subject,
  bundles: Bundle[],
  host: Host,
  folders: Folders,
): Promise<string> {
  const tarballs = new Map([...others, packed].map(({ name, tarball }) => [name, tarball]))
  const listed = bundles.filter(({ name, isMountedByAnother }) => !isMountedByAnother || name === packed.name)
  const specs = listed.map(({ name, spec, manifest }) => tarballs.get(name) ?? spec ?? `${name}@${manifest.version}`)
  const { workspace, manifest: manifestPath } = homeLayout(folders.home)
  const emptyManifest = readText(manifestPath) ?? ''
  const configure = (more: object): void =>
    writeText(workspace, yamlText({ ...(parseYaml(readText(workspace) ?? '', workspace) as object), ...more }))
  // A registry may not have these versions yet.
  if (others.length > 0)
    configure({ overrides: Object.fromEntries(others.map(({ name, tarball }) => [name, `file:${tarball}`])) })

  let result = await dshPlugin(host, folders, 'add', specs)
  const withScripts = result.ok ? [] : ignoredBuilds(result.output)
  if (withScripts.length > 0) {
    // DSH lists only a bundle that is new to the manifest, and the failed attempt has left it there.
    writeText(manifestPath, emptyManifest)
    const policy = workspaceOf(project.plugin.dir)
    configure({ allowBuilds: Object.fromEntries(withScripts.map((name) => [name, runsScriptsOf(policy, name)])) })
    result = await dshPlugin(host, folders, 'add', specs)
  }
  refuseFailure(result, 'add')
  if (!bundlesOf(parseProfileManifest(readText(manifestPath) ?? '', manifestPath)).includes(packed.name))
    throw failed(
      'INSTALL_FAILED',
      `dsh plugin add installed ${packed.name}, but not as a bundle.`,
      'Check that the packed package.json has dsh.bundle.',
    )
  const needed = listed.map(({ name }) => name).filter((name) => name !== packed.name)
  return [
    'dsh plugin add works',
    ...(needed.length > 0 ? [`users must add ${needed.join(', ')} too`] : []),
    ...(withScripts.length > 0 ? [`pnpm asks users about the install scripts of ${withScripts.join(', ')}`] : []),
  ].join('; ')
}

export async function removePlugins(names: string[], host: Host, folders: Folders): Promise<void> {
  refuseFailure(await dshPlugin(host, folders, 'remove', names), 'remove')
}

function ignoredBuilds(output: string): string[] {
  const listed = /Ignored build scripts: (.*)/.exec(output)?.[1]?.split(', ') ?? []
  return listed.map((spec) => spec.trim().replace(/(?<=.)@.*/, ''))
}

/** npm and Yarn run every install script. pnpm and Bun run those that the project lists. */
function runsScriptsOf({ manager, config }: Workspace, name: string): boolean {
  if (manager !== 'pnpm' && manager !== 'bun') return true
  const listed = [...(config.onlyBuiltDependencies ?? []), ...(config.trustedDependencies ?? [])]
  return config.dangerouslyAllowAllBuilds === true || config.allowBuilds?.[name] === true || listed.includes(name)
}

/** The very command that users run, with dsh-dev's pnpm. */
async function dshPlugin(host: Host, { home, root }: Folders, verb: string, what: string[]): Promise<RunResult> {
  const PATH = [await toolsFolder(), process.env.PATH].join(delimiter)
  const env = { ...compileCache(), ...process.env, PATH, DSH_HOME: home, ...QUICK_AND_QUIET_ENV }
  return run([...host.command, 'plugin', '--profile', 'web', verb, ...what], { cwd: root, env })
}

function refuseFailure({ ok, output }: RunResult, verb: string): void {
  if (ok) return
  // pnpm puts an arrow before each cause, and the first holds the others.
  const cause =
    /(?<=─▶ ).*/.exec(output)?.[0] ?? /^.*(ERR_PNPM|ERROR).*$/m.exec(output)?.[0] ?? output.trim().split('\n')[0]
  if (isRegistryFailure(output))
    throw machineLacks(
      'REGISTRY_UNREACHABLE',
      `The package registry did not answer: ${cause}`,
      'Check the network, then try again.',
    )
  throw failed(
    'INSTALL_FAILED',
    `dsh plugin ${verb} failed: ${cause}`,
    'Users would meet the same. Correct the dependency or the install script that it names.',
  )
}
