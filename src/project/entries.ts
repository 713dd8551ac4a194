import { dirname, posix } from 'node:path'
import { exports as resolveExport } from 'resolve.exports'
import { isRecord } from '../util/canonical.ts'
import { unlessBroken } from '../util/errors.ts'
import type { Manifest } from './plugin.ts'

/** The JavaScript files that the manifest offers, by subpath (`.`, `./client`), relative to the plugin. */
export function entryFiles({ name, main, exports = main }: Manifest): Map<string, string> {
  const subpaths = Object.keys(isRecord(exports) ? exports : {}).filter((key) => key.startsWith('.'))
  const entries = (subpaths.length > 0 ? subpaths : ['.']).flatMap((subpath) => {
    const [file] = unlessBroken(() => resolveExport({ name, exports: exports as string }, subpath)) || []
    return file && /^[^*]*\.[cm]?js$/.test(file) ? [[subpath, posix.normalize(file)] as const] : []
  })
  return new Map(entries)
}

/** What a build writes: the top folder of each entry, or the entry itself where it stands beside the manifest. */
export function outputPaths(manifest: Manifest): string[] {
  const files = manifest.scripts?.build ? [...entryFiles(manifest).values()] : []
  const tops = files.map((file) => (dirname(file) === '.' ? file : (file.split('/')[0] ?? '')))
  return [...new Set(tops)].filter((top) => top !== 'src' && top !== '..')
}

export function isOutput(path: string, manifest: Manifest): boolean {
  return outputPaths(manifest).some((top) => `${path}/`.startsWith(`${top}/`) || path === `${top}.map`)
}
