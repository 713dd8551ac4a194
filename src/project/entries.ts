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

/** What a build writes: the folder of each entry, or the entry itself where it stands beside the manifest. */
export function outputPaths(manifest: Manifest): string[] {
  const files = manifest.scripts?.build ? [...entryFiles(manifest).values()] : []
  const paths = [...new Set(files.map((file) => (dirname(file) === '.' ? file : dirname(file))))]
  return paths.filter((path) => !/^(src|\.\.)(\/|$)/.test(path) && !paths.some((other) => path.startsWith(`${other}/`)))
}

/** Some builds write each file beside its source. */
const SOURCE = /(?<!\.d)\.[cm]?tsx?$|\.(jsx|vue|svelte|scss|less)$/

export function isOutput(path: string, manifest: Manifest): boolean {
  const isIn = (output: string): boolean => `${path}/`.startsWith(`${output}/`) || path === `${output}.map`
  return !SOURCE.test(path) && outputPaths(manifest).some(isIn)
}
