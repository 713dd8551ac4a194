import { existsSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { isHostPackage } from '../host/adapter/peers.ts'
import { badInput } from '../util/errors.ts'
import { PLATFORM_PACKAGE } from '../util/paths.ts'
import { readConfigFile } from './config-file.ts'
import { type Manifest, type Package, type Plugin, looksLikeBundle } from './plugin.ts'
import { workspaceOf } from './workspace.ts'

/** A bundle that a plugin cannot do without, and that comes from a registry or a tarball. */
export interface NeededPackage {
  spec: string
  /** The folder of the plugin that needs it. */
  by: string
}

export function runtimeDependencies({
  dependencies,
  optionalDependencies,
  peerDependencies,
  peerDependenciesMeta,
}: Manifest): Record<string, string> {
  const peers = Object.entries(peerDependencies ?? {}).filter(([name]) => !peerDependenciesMeta?.[name]?.optional)
  const all = [...peers, ...Object.entries({ ...optionalDependencies, ...dependencies })]
  return Object.fromEntries(all.filter(([name]) => !isHostPackage(name)))
}

/** The folders of those dependencies that are source on this disk: workspace members, and `link:` or `file:` ones. */
export function localDependencies({ dir }: Package, ranges: Record<string, string>): string[] {
  const wanted = Object.entries(ranges)
  const members = wanted.length > 0 ? workspaceOf(dir).members : undefined
  return wanted.flatMap(([name, range]) => {
    const path = /^(?:link|file|portal):(.*)/.exec(range)?.[1]
    const folder = path === undefined ? members?.get(name)?.dir : resolve(dir, path)
    const isSource =
      folder && name !== PLATFORM_PACKAGE && !isHostPackage(name) && existsSync(resolve(folder, 'package.json'))
    return isSource && realpathSync(folder) !== dir ? realpathSync(folder) : []
  })
}

/** What one plugin needs: by `needs` in its dsh-dev.yml, and by depending on a bundle that is source on this disk. */
export function needsOf(plugin: Plugin): { folders: string[]; packages: NeededPackage[] } {
  const folders = localDependencies(plugin, runtimeDependencies(plugin.manifest)).filter(looksLikeBundle)
  const packages: NeededPackage[] = []
  for (const spec of readConfigFile(plugin.dir).needs ?? []) {
    const isPath = /^[./~]/.test(spec) || (!spec.startsWith('@') && spec.includes('/'))
    const folder = isPath
      ? resolve(plugin.dir, spec.replace(/^~(?=\/)/, homedir))
      : workspaceOf(plugin.dir).members.get(spec)?.dir
    if (!folder || spec.endsWith('.tgz')) packages.push({ spec, by: plugin.dir })
    else if (existsSync(folder)) folders.push(realpathSync(folder))
    else
      throw badInput(
        'NEED_MISSING',
        `${plugin.name} needs ${folder}, which does not exist.`,
        'Correct "needs" in its dsh-dev.yml.',
      )
  }
  return { folders, packages }
}
