import { readFileSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { isOutput, outputPaths } from '../project/entries.ts'
import { localDependencies, runtimeDependencies } from '../project/needs.ts'
import { type Manifest, type Package, readManifest } from '../project/plugin.ts'
import { unlessBroken } from '../util/errors.ts'
import { isInside } from '../util/paths.ts'

/** Other programs' folders, and what editors and builds leave beside a file. */
const NEVER_READ =
  /(^|\/)(node_modules|\.git)(\/|$)|(~|\.sw[px]|\.tmp|\.log|\.tsbuildinfo|\.tgz|(^|\/)4913|\.(js|map)\.\d+)$/
/** These count only where an input names them. */
const SELDOM_READ = /(^|\/)\.[^/]+\/|^(tests?|reports|coverage|docs?|test-results)(\/|$)|^[^/]*\.md$|^dsh-dev\.ya?ml$/
const MAY_REFER = /\.([cm]?[jt]sx?|jsonc?|s?css|less|vue|svelte|sh)$/
const RELATIVE_PATH = /(?<=['"`( =])\.\.?\/[^'"`)*?\s$]*/g
const IMPORTED_PATH = /(?<=\b(?:from|import|require|url)\s*\(?\s*['"]?)\.\.?\/[^'"`)*?\n$]*/g
const OUTWARD_PATH = /(?<=")\.\.\/[^"*]*/g
const SHELL_WORD = /[^\s'"`;&|<>()=*$]+/g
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
  return outputPaths(manifest).flatMap((top) => filesBelow(join(dir, top)))
}

export function neverAnInputOf({ dir, manifest }: Package): (path: string) => boolean {
  return (path) => isNeverRead(relative(dir, path)) || isOutput(relative(dir, path), manifest)
}

/** A package's files but its output, tests and documents; and all that they name by a path that `patternFor` finds. */
function follow({ dir, manifest }: Package, patternFor: (file: string) => RegExp): { own: string[]; named: string[] } {
  const isLeftOut = neverAnInputOf({ dir, manifest })
  const isSeldom = (path: string): boolean => isSeldomRead(relative(dir, path) + (path.endsWith('/') ? '/' : ''))
  const own = filesBelow(dir, (path) => isLeftOut(path) || isSeldom(path))
  const [readers, named, tried] = [new Set(own), new Set<string>(), new Set<string>()]
  // A Set visits what is added during the loop.
  for (const file of readers) {
    for (const target of MAY_REFER.test(file) ? namedIn(file, patternFor(file)) : []) {
      // A folder that holds the plugin is named as a root, not as an input.
      if (tried.has(target) || isInside(target, dir)) continue
      tried.add(target)
      for (const found of filesBelow(target, isLeftOut)) [readers, named].forEach((set) => set.add(found))
    }
  }
  return { own, named: [...named] }
}

/** What a build that is not ours may read. It cannot be asked, so this errs on the side of too much. */
export function inputFiles(plugin: Package, visited: string[] = []): string[] {
  const { dir } = plugin
  const { own, named } = follow(plugin, () => RELATIVE_PATH)
  const files = [...own, ...named, ...namedByCommands(plugin)]
  const libraries = localPackages(plugin).filter((library) => !visited.includes(library.dir))
  const ofLibraries = libraries.flatMap((library) => [
    ...inputFiles(library, [...visited, dir]),
    ...outputFiles(library),
  ])
  return [...new Set([...files, ...ofLibraries])]
}

/** The `build` script, and the scripts that run with it. */
export function buildCommands({ scripts = {} }: Manifest): string[] {
  const names = new Set(['build'])
  const commands: string[] = []
  for (const name of names) {
    for (const command of [`pre${name}`, name, `post${name}`].flatMap((key) => scripts[key] ?? [])) {
      commands.push(command)
      for (const word of command.match(SHELL_WORD) ?? []) if (Object.hasOwn(scripts, word)) names.add(word)
    }
  }
  return commands
}

/** As in `cp README.md lib`, in a build command or in a shell script that one runs. */
export function namedByCommands({ dir, manifest }: Package): string[] {
  const isLeftOut = neverAnInputOf({ dir, manifest })
  const named = new Set<string>()
  const scan = (text: string): void => {
    for (const word of text.replace(/(^|\s)#.*/g, '').match(SHELL_WORD) ?? []) {
      const path = resolve(dir, word)
      if (word.startsWith('/') || isInside(path, dir)) continue
      for (const file of filesBelow(path, isLeftOut)) named.add(file)
    }
  }
  buildCommands(manifest).forEach(scan)
  for (const file of named) if (file.endsWith('.sh')) scan(readFileSync(file, 'utf8'))
  return [...named]
}

export function localPackages(plugin: Package): Package[] {
  const ranges = { ...plugin.manifest.devDependencies, ...runtimeDependencies(plugin.manifest) }
  return localDependencies(plugin, ranges).map((dir) => ({ dir, manifest: readManifest(dir) }))
}

/** The files that a package's code imports by a relative path, and the folders that its tsconfig names. */
export function namedFiles(plugin: Package): string[] {
  return follow(plugin, (file) => (/tsconfig[^/]*\.json$/.test(file) ? OUTWARD_PATH : IMPORTED_PATH)).named
}

function namedIn(file: string, pattern: RegExp): string[] {
  const paths = new Set(unlessBroken(() => readFileSync(file, 'latin1'))?.match(pattern))
  return [...paths].flatMap((written) => {
    const path = resolve(dirname(file), Buffer.from(written, 'latin1').toString())
    const stems = new Set([path, path.replace(/\.[cm]?jsx?$/, '')])
    return [...stems].flatMap((stem) => ENDINGS.map((ending) => stem + ending))
  })
}
