import { join } from 'node:path'
import { type Program, parseSync } from 'oxc-parser'
import type { Side } from '../../host/api/outline.ts'
import { insertedRows } from '../../host/rows.ts'
import { entryFiles } from '../../project/entries.ts'
import type { Package, Plugin } from '../../project/plugin.ts'
import { readText, withoutBom } from '../../util/files.ts'
import { fileAt, isAlias, namesakeOf, resolverOf } from './resolve.ts'

export interface SourceFile {
  path: string
  side: Side
  text: string
  program: Program
  /** The parser's first complaint, or an import that leads to no file. */
  error: string | undefined
}

/** Whether each entry can be read from `src/`, so that nothing has to be built. */
export function hasSources(plugin: Package): boolean {
  const outputs = [...entryFiles(plugin.manifest).values()]
  return Boolean(plugin.manifest.scripts?.build) && outputs.every((output) => namesakeOf(plugin.dir, output))
}

/** All the code that the plugin's entries and rows load: its sources where they can be found, and else what it ships. */
export function readSources(plugin: Plugin): SourceFile[] {
  const { dir, manifest } = plugin
  const fromSource = hasSources(plugin)
  const ofRows = insertedRows(plugin.patch).flatMap(({ name = '' }) => {
    const path = name.startsWith('.')
      ? name
      : name.startsWith(`${plugin.name}/`)
        ? name.slice(plugin.name.length + 1)
        : ''
    return path ? [['.', path] as const] : []
  })
  const entries = [
    ...(manifest.exports || manifest.main ? entryFiles(manifest) : [['.', 'index.js'] as const]),
    ...ofRows,
  ]
  const resolve = resolverOf(plugin, fromSource)
  const files = new Map<string, SourceFile>()
  const read = (path: string | undefined, side: Side): void => {
    if (!path || files.has(side + path)) return
    const text = withoutBom(readText(path, 64) ?? '')
    const { program, errors, module } = parseSync(path, text, path.endsWith('.js') ? { lang: 'jsx' } : {})
    const file: SourceFile = { path, side, text, program, error: errors[0]?.message }
    files.set(side + path, file)
    const imported = [
      ...module.staticImports
        .filter(({ entries: names }) => names.length === 0 || names.some(({ isType }) => !isType))
        .map(({ moduleRequest }) => moduleRequest.value),
      ...module.staticExports.flatMap(({ entries: names }) =>
        names.flatMap(({ moduleRequest, isType }) => (isType ? [] : (moduleRequest?.value ?? []))),
      ),
      ...module.dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start + 1, end - 1)),
      ...[...text.matchAll(/\brequire\(["']([.#][^"']+)["']\)/g)].map(([, specifier = '']) => specifier),
    ]
    for (const specifier of imported) {
      const found = resolve(specifier, path)
      if (!found && isAlias(specifier)) file.error ??= `what ${specifier} stands for`
      read(found, side)
    }
  }
  for (const [subpath, output] of entries)
    read(
      (fromSource && namesakeOf(dir, output)) || fileAt(join(dir, output)),
      /^\.\/client(\/|$)/.test(subpath) ? 'page' : 'host',
    )
  return [...files.values()]
}
