import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isPrebuilt, preparePlugin } from '../plugin/build.ts'
import { entryFiles } from '../plugin/entries.ts'
import { packFolder } from '../plugin/pack.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { type DevError, failed } from '../support/errors.ts'
import { run } from '../support/process.ts'

export interface Packed {
  tarball: string
  files: string[]
}

/** Packs the plugin as `npm publish` would, and checks that what the manifest names is inside. */
export async function packPlugin(plugin: Plugin, into: string): Promise<Packed> {
  if (!plugin.manifest.version) throw failed('NO_VERSION', 'package.json has no version.', 'Add one.')
  const isAsPublished = isPrebuilt(plugin)
  if (!isAsPublished) await preparePlugin(plugin)
  const tarball = await packFolder(plugin.dir, into, isAsPublished ? 'as it is' : 'with scripts')
  const files = (await run(['tar', '-tzf', tarball])).stdout
    .trim()
    .split('\n')
    .map((path) => path.replace(/^package\//, ''))
  const promised = [...plugin.patchFiles, ...entryFiles(plugin.manifest).values()]
  const missing = promised.find((file) => !files.includes(file))
  if (missing) throw notPacked(plugin, missing)
  return { tarball, files }
}

export function notPacked(plugin: Plugin, file: string): DevError {
  return existsSync(join(plugin.dir, file))
    ? failed('FILE_NOT_PACKED', `${file} is missing from the tarball.`, 'Add it to "files" in package.json.')
    : failed('FILE_NOT_PACKED', `${file} does not exist.`, 'Build it, or correct the path.')
}
