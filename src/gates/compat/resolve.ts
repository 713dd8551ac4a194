import { dirname, extname, relative } from 'node:path'
import { ResolverFactory } from 'oxc-resolver'
import { imports as resolveImports } from 'resolve.exports'
import { isHostPackage } from '../../host/adapter/peers.ts'
import type { Package } from '../../project/plugin.ts'
import { unlessBroken } from '../../util/errors.ts'

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.js', '.jsx', '.mjs', '.cjs']

const OPTIONS = {
  extensions: EXTENSIONS,
  // TypeScript imports `x.ts` as `x.js`.
  extensionAlias: Object.fromEntries(
    ['.js', '.jsx', '.mjs', '.cjs'].map((extension) => [extension, [extension, ...EXTENSIONS]]),
  ),
  // Only the plugin's own code is read, so no package is looked up, not even the plugin by its own name.
  modules: [],
  exportsFields: [],
  mainFields: [],
  nodePath: false,
  symlinks: false,
}

/** Finds a plugin's own code files. It caches what it sees on disk, so make a new one after a build. */
export class SourceResolver {
  readonly #plugin: Package
  readonly #byPath = new ResolverFactory(OPTIONS)
  /** Separate, so that a broken tsconfig.json cannot hide the files that are imported by path. */
  readonly #byTsconfig = new ResolverFactory({ ...OPTIONS, tsconfig: 'auto' })

  constructor(plugin: Package) {
    this.#plugin = plugin
  }

  /** The file in `src/` that an output is built from: `src/x.ts` or `src/x/index.ts` for `lib/x.js`. */
  sourceOf(output: string): string | undefined {
    const stem = output.replace(/^(\.\/)?[^/]+\//, '').replace(/\.[cm]?js$/, '')
    return this.#fileAt(this.#plugin.dir, `./src/${stem}`)
  }

  /** The file to read for a path that the manifest or the patch names. */
  resolveOutput(output: string, preferSource: boolean): string | undefined {
    const source = preferSource ? this.sourceOf(output) : undefined
    return source ?? this.#fileAt(this.#plugin.dir, `./${output}`)
  }

  /** The file that an import names: by its path, the manifest's `imports`, or tsconfig's `paths`. */
  resolveImport(specifier: string, importer: string, preferSource: boolean): string | undefined {
    if (specifier.startsWith('.')) return this.#fileAt(dirname(importer), specifier)
    if (isHostPackage(specifier)) return undefined

    const output = this.#importsTarget(specifier)
    if (output) return this.resolveOutput(output, preferSource)

    const path = onlyCode(this.#byTsconfig.resolveFileSync(importer, specifier).path)
    if (!path || path.endsWith('.d.ts')) return undefined
    return relative(this.#plugin.dir, path).split('/').includes('node_modules') ? undefined : path
  }

  /** oxc-resolver gives only files that exist, and this target may be an output that is not built yet. */
  #importsTarget(specifier: string): string | undefined {
    if (!specifier.startsWith('#')) return undefined
    const targets = unlessBroken(() => resolveImports(this.#plugin.manifest as { name: string }, specifier))
    return targets ? targets[0] : undefined
  }

  #fileAt(folder: string, relativePath: string): string | undefined {
    return onlyCode(this.#byPath.sync(folder, relativePath).path)
  }
}

/** An import may also name a style sheet, an image or JSON. */
function onlyCode(path: string | undefined): string | undefined {
  return path && EXTENSIONS.includes(extname(path)) ? path : undefined
}

/** Whether it looks like `#x`, `@/x` or `~/x`. No package has such a name, so it must be the plugin's own code. */
export function isAlias(specifier: string): boolean {
  return /^(#|[@~]\/)[^.]*(\.[cm]?[jt]sx?)?$/.test(specifier)
}
