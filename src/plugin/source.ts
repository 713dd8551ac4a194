import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { entryFiles } from './entries.ts'
import type { Manifest } from './plugin.ts'

/** Other programs' folders, tests, and what editors leave beside a file as they save it. */
const IGNORED =
  /(^|\/)(node_modules|\.[^/]+)(\/|$)|^(tests?|reports|coverage|vendor)(\/|$)|(~|\.sw[px]|\.tmp|(^|\/)4913|\.(js|map)\.\d+)$/

/** Outside `src/`, only code counts: a plugin that writes a log or data file must not reload itself for ever. */
const CODE = /\.([cm]?[jt]sx?|css|html)$|(^|\/)tsconfig[^/]*\.json$/

export function isIgnored(path: string): boolean {
  return IGNORED.test(path)
}

export function outputFolders(manifest: Manifest): string[] {
  if (!manifest.scripts?.build) return []
  const files = [...entryFiles(manifest).values()]
  return [...new Set(files.map((file) => (dirname(file) === '.' ? file : (file.split('/')[0] ?? ''))))]
}

export function isOutput(path: string, manifest: Manifest): boolean {
  return outputFolders(manifest).some((folder) => `${path}/`.startsWith(`${folder}/`))
}

export function isSource(path: string, manifest: Manifest): boolean {
  return !isOutput(path, manifest) && (path.startsWith('src/') || CODE.test(path))
}

/** What a build reads, by paths relative to the plugin. */
export function sourceFiles(dir: string, manifest: Manifest, folder = ''): string[] {
  return readdirSync(join(dir, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (isIgnored(path) || isOutput(path, manifest)) return []
    if (entry.isDirectory()) return sourceFiles(dir, manifest, path)
    return isSource(path, manifest) || ['src', 'package.json'].includes(path) ? [path] : []
  })
}
