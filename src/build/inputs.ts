import { readFileSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { entryFiles, isOutput, outputPaths } from '../project/entries.ts'
import { localDependencies, runtimeDependencies } from '../project/needs.ts'
import { type Package, readManifest } from '../project/plugin.ts'
import { unlessBroken } from '../util/errors.ts'
import { digest } from '../util/files.ts'
import { isInside } from '../util/paths.ts'
import { ignoredIn } from './git.ts'

/** Other programs' folders, and what editors and builds leave beside a file. */
const NEVER_READ =
  /(^|\/)(node_modules|\.git)(\/|$)|(~|\.sw[px]|\.tmp|\.log|\.tsbuildinfo|\.tgz|(^|\/)4913|\.(js|map)\.\d+)$/
/** Tests, documents and dot folders. A file in them counts as the plugin's code only if other code imports it. */
const SELDOM_READ = /(^|\/)\.[^/]+\/|^(tests?|reports|coverage|docs?|test-results)(\/|$)|^[^/]*\.md$|^dsh-dev\.ya?ml$/
const MAY_REFER = /\.([cm]?[jt]sx?|jsonc?|s?css|less|vue|svelte|sh)$/
const IMPORTED_PATH = /(?<=\b(?:from|import|require|url)\s*\(?\s*['"]?)\.\.?\/[^'"`)*?\n$]*/g
const OUTWARD_PATH = /(?<=")\.\.\/[^"*]*/g
const ENDINGS = ['', '.ts', '.tsx', '.mts', '.js', '.jsx', '.mjs', '.json', '.d.ts']

export function isNeverRead(path: string): boolean {
  return NEVER_READ.test(path)
}

export function isSeldomRead(path: string): boolean {
  return SELDOM_READ.test(path)
}

/** The files at or below `path`, through links. `isLeftOut` is asked of each path, a folder's with a slash. */
export function filesBelow(
  path: string,
  isLeftOut: (path: string) => boolean = () => false,
  above: string[] = [],
): string[] {
  const stats = unlessBroken(() => statSync(path))
  if (!stats || isLeftOut(stats.isDirectory() ? `${path}/` : path)) return []
  if (!stats.isDirectory()) return stats.isFile() ? [path] : []
  const real = realpathSync(path)
  if (above.some((folder) => isInside(real, folder))) return []
  const names = unlessBroken(() => readdirSync(path).toSorted()) ?? []
  return names.flatMap((name) => filesBelow(join(path, name), isLeftOut, [...above, real]))
}

export function outputFiles({ dir, manifest }: Package): string[] {
  const files = outputPaths(manifest).flatMap((path) =>
    filesBelow(join(dir, path), (below) => below.endsWith('/node_modules/')),
  )
  return files.filter((file) => isOutput(relative(dir, file), manifest))
}

function isNoSource({ dir, manifest }: Package, path: string): boolean {
  return isNeverRead(relative(dir, path)) || (!path.endsWith('/') && isOutput(relative(dir, path), manifest))
}

/** A package's files but its output, its tests and documents, and what git ignores. */
export function packageFiles(plugin: Package): string[] {
  const { dir } = plugin
  const isIgnored = ignoredIn(dir)
  const isSeldom = (path: string): boolean => isSeldomRead(relative(dir, path) + (path.endsWith('/') ? '/' : ''))
  return filesBelow(dir, (path) => isNoSource(plugin, path) || isSeldom(path) || isIgnored(path))
}

export function localPackages(plugin: Package): Package[] {
  const ranges = { ...plugin.manifest.devDependencies, ...runtimeDependencies(plugin.manifest) }
  return localDependencies(plugin, ranges).map((dir) => ({ dir, manifest: readManifest(dir) }))
}

/** Those packages, and the local libraries that they depend on at any depth. */
export function withLocalPackages(plugins: readonly Package[]): Package[] {
  const packages = new Map(plugins.map((plugin) => [plugin.dir, plugin]))
  // A Map visits what is added during the loop.
  for (const known of packages.values())
    for (const library of localPackages(known)) if (!packages.has(library.dir)) packages.set(library.dir, library)
  return [...packages.values()]
}

/** The files that a package's code imports by a relative path, and the folders that its tsconfig names. */
export function namedFiles(plugin: Package): string[] {
  const { dir, manifest } = plugin
  const entries = manifest.scripts?.build ? [] : [...entryFiles(manifest).values()].map((file) => join(dir, file))
  const readers = new Set([...packageFiles(plugin), ...entries])
  const named = new Set<string>()
  const tried = new Set<string>()
  // A Set visits what is added during the loop.
  for (const file of readers) {
    const pattern = /tsconfig[^/]*\.json$/.test(file) ? OUTWARD_PATH : IMPORTED_PATH
    for (const target of MAY_REFER.test(file) ? namedIn(file, pattern) : []) {
      // A path to a folder above the plugin names a root, such as `rootDir`. It is no input.
      if (tried.has(target) || isInside(target, dir)) continue
      tried.add(target)
      for (const found of filesBelow(target, (path) => isNoSource(plugin, path))) {
        readers.add(found)
        named.add(found)
      }
    }
  }
  return [...named]
}

/** A larger file is probably a download. Its size and time stand for its content. */
const LARGEST_READ = 16 * 2 ** 20

export function contentDigest(files: string[]): string {
  const contentOf = (file: string): string | Buffer => {
    const stats = statSync(file)
    return !stats.isFile() || stats.size > LARGEST_READ ? `${stats.size} ${stats.mtimeMs}` : readFileSync(file)
  }
  return digest(files.map((file) => digest(file, unlessBroken(() => contentOf(file)) ?? '')).join())
}

function namedIn(file: string, pattern: RegExp): string[] {
  const paths = new Set(unlessBroken(() => readFileSync(file, 'latin1'))?.match(pattern))
  return [...paths].flatMap((written) => {
    const path = resolve(dirname(file), Buffer.from(written, 'latin1').toString())
    const stems = new Set([path, path.replace(/\.[cm]?jsx?$/, '')])
    return [...stems].flatMap((stem) => ENDINGS.map((ending) => stem + ending))
  })
}
