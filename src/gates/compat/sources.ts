import { type EcmaScriptModule, type Program, parseSync } from 'oxc-parser'
import type { Side } from '../../host/api/outline.ts'
import { insertedRows } from '../../host/rows.ts'
import { entryFiles } from '../../project/entries.ts'
import type { Package, Plugin } from '../../project/plugin.ts'
import { readText, withoutBom } from '../../util/files.ts'
import { SourceResolver, isAlias } from './resolve.ts'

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
  const resolver = new SourceResolver(plugin)
  return Boolean(plugin.manifest.scripts?.build) && outputs.every((output) => resolver.sourceOf(output))
}

/** All the code that the plugin's entries and rows load: its sources where they can be found, and else what it ships. */
export function readSources(plugin: Plugin): SourceFile[] {
  const preferSource = hasSources(plugin)
  const resolver = new SourceResolver(plugin)
  const files = new Map<string, SourceFile>()

  const read = (path: string | undefined, side: Side): void => {
    if (!path || files.has(side + path)) return
    const text = withoutBom(readText(path, 64) ?? '')
    const { program, errors, module } = parseSync(path, text, path.endsWith('.js') ? { lang: 'jsx' } : {})
    const file: SourceFile = { path, side, text, program, error: errors[0]?.message }
    files.set(side + path, file)
    for (const specifier of runtimeImports(module, text)) {
      const found = resolver.resolveImport(specifier, path, preferSource)
      if (!found && isAlias(specifier)) file.error ??= `what ${specifier} stands for`
      read(found, side)
    }
  }

  for (const { output, side } of entryPoints(plugin)) read(resolver.resolveOutput(output, preferSource), side)
  return [...files.values()]
}

/** The files that the manifest exports, and those that the patch's rows name. Paths are relative to the plugin. */
function entryPoints({ name: packageName, manifest, patch }: Plugin): { output: string; side: Side }[] {
  const entries: { output: string; side: Side }[] = []
  const exported = manifest.exports || manifest.main ? entryFiles(manifest) : new Map([['.', 'index.js']])
  for (const [subpath, output] of exported) {
    entries.push({ output, side: /^\.\/client(\/|$)/.test(subpath) ? 'page' : 'host' })
  }
  for (const { name = '' } of insertedRows(patch)) {
    if (name.startsWith('.')) entries.push({ output: name, side: 'host' })
    else if (name.startsWith(`${packageName}/`))
      entries.push({ output: name.slice(packageName.length + 1), side: 'host' })
  }
  return entries
}

/** The specifiers that a file loads when it runs. Imports of types alone are left out. */
function runtimeImports(module: EcmaScriptModule, text: string): string[] {
  const imported = module.staticImports
    .filter(({ entries }) => entries.length === 0 || entries.some(({ isType }) => !isType))
    .map(({ moduleRequest }) => moduleRequest.value)
  const reexported = module.staticExports
    .flatMap(({ entries }) => entries)
    .filter(({ isType }) => !isType)
    .flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])
  const dynamic = module.dynamicImports.map(({ moduleRequest }) =>
    text.slice(moduleRequest.start + 1, moduleRequest.end - 1),
  )
  const required = [...text.matchAll(/\brequire\(["']([.#][^"']+)["']\)/g)].map(([, specifier = '']) => specifier)
  return [...imported, ...reexported, ...dynamic, ...required]
}
