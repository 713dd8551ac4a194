import type { Host } from '../../host/host.ts'
import { insertedRows } from '../../host/rows.ts'
import { type NeededPackage, runtimeDependencies } from '../../project/needs.ts'
import { type Plugin, installedPackage, readPlugin } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import { peekManifest } from '../../project/workspace.ts'
import { DevError, Exit, reportable } from '../../util/errors.ts'
import { fetchBundle } from './companions.ts'
import type { Bundle } from '../description.ts'

/** A project's own plugins, after all that they need. Call once their dependencies are installed. */
export async function bundlesOfProject({ local, neededPackages }: Project, host: Host): Promise<Bundle[]> {
  const needed = new Map<string, Bundle>()
  const add = (bundle: Bundle): void => {
    if (needed.has(bundle.name) || local.some(({ name }) => name === bundle.name)) return
    needed.set(bundle.name, bundle)
    dependencyBundles(bundle).forEach(add)
  }
  local.flatMap(dependencyBundles).forEach(add)
  for (const need of neededPackages) {
    const name = /^@?[^@]+/.exec(need.spec)?.[0] ?? ''
    if (!needed.has(name) && !local.some((plugin) => plugin.name === name)) add(await fetchNeed(need, host))
  }
  const all = [...[...needed.values()].toReversed(), ...local]
  return all.map((bundle) => (isMountedBy(all, bundle) ? { ...bundle, isMountedByAnother: true } : bundle))
}

export function dependencyBundles({ dir, manifest }: Plugin): Plugin[] {
  const installed = Object.keys(runtimeDependencies(manifest)).flatMap((name) => installedPackage(dir, name) ?? [])
  return installed.filter((folder) => peekManifest(folder).dsh?.bundle?.patch).map(readPlugin)
}

/** A bundle that gathers others inserts their rows itself, and a row cannot be inserted twice. */
function isMountedBy(all: Plugin[], { name }: Plugin): boolean {
  return all.some(
    (other) =>
      other.name !== name &&
      name in runtimeDependencies(other.manifest) &&
      insertedRows(other.patch).some((row) => row.name === name),
  )
}

async function fetchNeed({ spec, by }: NeededPackage, host: Host): Promise<Bundle> {
  try {
    return await fetchBundle(spec, host, by)
  } catch (thrown) {
    const error = reportable(thrown)
    const nextStep =
      error.exitCode === Exit.machineLacks ? error.nextStep : `Correct "needs" in the dsh-dev.yml of ${by}.`
    throw new DevError(error.exitCode, error.code, `The plugin needs ${spec}. ${error.message}`, nextStep)
  }
}
