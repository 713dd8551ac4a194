import { statSync } from 'node:fs'
import { dirname, extname, join, resolve } from 'node:path'
import { parse } from 'jsonc-parser'
import { imports as resolveImport } from 'resolve.exports'
import { isHostPackage } from '../../host/adapter/peers.ts'
import type { Package } from '../../project/plugin.ts'
import { unlessBroken } from '../../util/errors.ts'
import { readText, withoutBom } from '../../util/files.ts'

const ENDINGS = ['.ts', '.tsx', '.mts', '.js', '.jsx', '.mjs', '.cjs']

export function fileAt(base: string): string | undefined {
  const stem = base.replace(/\.[cm]?jsx?$/, '')
  const candidates = [
    base,
    ...ENDINGS.map((ending) => stem + ending),
    ...ENDINGS.map((ending) => join(base, `index${ending}`)),
  ]
  return candidates.find(
    (path) => ENDINGS.includes(extname(path)) && statSync(path, { throwIfNoEntry: false })?.isFile(),
  )
}

export function namesakeOf(dir: string, output: string): string | undefined {
  return fileAt(join(dir, 'src', output.replace(/^(\.\/)?[^/]+\//, '').replace(/\.[cm]?js$/, '')))
}

/** No package has such a name, so it stands for code of the plugin's own. */
export function isAlias(specifier: string): boolean {
  return /^(#|[@~]\/)[^.]*(\.[cm]?[jt]sx?)?$/.test(specifier)
}

/** Finds the plugin's own file that an import names: by its path, the manifest's `imports`, or tsconfig's `paths`. */
export function resolverOf(
  { dir, manifest }: Package,
  fromSource: boolean,
): (specifier: string, from: string) => string | undefined {
  const { baseUrl = '.', paths = {} } =
    parse(withoutBom(readText(join(dir, 'tsconfig.json')) ?? ''))?.compilerOptions ?? {}
  const byPaths = (specifier: string): string[] =>
    Object.entries<string[]>(paths).flatMap(([pattern, targets]) => {
      const [start = '', end] = pattern.split('*')
      if (end === undefined ? specifier !== start : !specifier.startsWith(start) || !specifier.endsWith(end)) return []
      const middle = specifier.slice(start.length, specifier.length - (end?.length ?? 0))
      return [targets].flat().map((target) =>
        resolve(
          dir,
          baseUrl,
          target.replace('*', () => middle),
        ),
      )
    })
  return (specifier, from) => {
    if (specifier.startsWith('.')) return fileAt(join(dirname(from), specifier))
    if (isHostPackage(specifier)) return undefined
    const [target] =
      (specifier.startsWith('#') && unlessBroken(() => resolveImport(manifest as { name: string }, specifier))) || []
    if (target) return (fromSource && namesakeOf(dir, target)) || fileAt(join(dir, target))
    return byPaths(specifier)
      .filter((path) => !path.slice(dir.length).includes('/node_modules/'))
      .map(fileAt)
      .find((path) => path && !path.endsWith('.d.ts'))
  }
}
