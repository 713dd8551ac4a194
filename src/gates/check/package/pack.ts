import { existsSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { isPrebuilt } from '../../../build/prebuilt.ts'
import { packAsItIs, packForPublishing } from '../../../build/pack.ts'
import { entryFiles } from '../../../project/entries.ts'
import { localDependencies, runtimeDependencies } from '../../../project/needs.ts'
import { type Package, type Plugin, readManifest } from '../../../project/plugin.ts'
import type { Project } from '../../../project/project.ts'
import { type DevError, failed } from '../../../util/errors.ts'
import { run } from '../../../util/process.ts'

export interface Packed {
  name: string
  tarball: string
  files: string[]
}

/** Packs the plugin as `npm publish` would, and checks that what the manifest names is inside. */
export async function packPlugin(plugin: Package & Partial<Plugin>, scratch: string): Promise<Packed> {
  const into = mkdtempSync(join(scratch, 'pack-'))
  if (!plugin.manifest.version) throw failed('NO_VERSION', 'package.json has no version.', 'Add one.')
  const tarball = await (isPrebuilt(plugin) ? packAsItIs(plugin.dir, into) : packForPublishing(plugin, into))
  const files = (await run(['tar', '-tzf', tarball])).stdout
    .trim()
    .split('\n')
    .map((path) => path.replace(/^package\//, ''))
  const promised = [...(plugin.patchFiles ?? []), ...entryFiles(plugin.manifest).values()]
  const missing = promised.find((file) => !files.includes(file))
  if (missing) throw notPacked(plugin, missing)
  return { name: plugin.manifest.name, tarball, files }
}

export function notPacked(plugin: Package, file: string): DevError {
  return existsSync(join(plugin.dir, file))
    ? failed('FILE_NOT_PACKED', `${file} is missing from the tarball.`, 'Add it to "files" in package.json.')
    : failed('FILE_NOT_PACKED', `${file} does not exist.`, 'Build it, or correct the path.')
}

/** The project's other plugins, and the workspace packages that any of them depends on: all are packed as they are now. */
export function packedWith({ plugin, local }: Project): Package[] {
  const all = new Map<string, Package>(local.map((one) => [one.dir, one]))
  for (const one of all.values()) {
    for (const dir of localDependencies(one, runtimeDependencies(one.manifest))) {
      const manifest = readManifest(dir)
      if (manifest.private && manifest.name in (one.manifest.dependencies ?? {}) && !plugin.manifest.private) {
        const message = `${one.manifest.name} depends on ${manifest.name}, which is private, so users could not get it.`
        throw failed('LOCAL_DEPENDENCY', message, 'Publish it, or inline it and move it to devDependencies.')
      }
      if (!all.has(dir)) all.set(dir, { dir, manifest })
    }
  }
  return [...all.values()].filter(({ dir }) => dir !== plugin.dir)
}
