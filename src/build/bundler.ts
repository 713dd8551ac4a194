import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type * as Esbuild from 'esbuild'
import type { BuildFailure, BuildOptions, OutputFile } from 'esbuild'
import { entryFiles } from '../project/entries.ts'
import type { Package } from '../project/plugin.ts'
import { badInput, failed, messageOf, unlessBroken } from '../util/errors.ts'
import { writeText } from '../util/files.ts'
import { PLATFORM_PACKAGE, packagePath } from '../util/paths.ts'
import { noteBuiltFromSource } from './freshness.ts'
import { styleImports, styleInjector } from './styles.ts'

// An import would first scan all of this large CommonJS file for its exports.
const { build }: typeof Esbuild = createRequire(import.meta.url)('esbuild')

const INLINED = 'svg png jpg jpeg gif webp avif ico woff woff2 ttf otf'.split(' ')
const ASSETS: BuildOptions['loader'] = Object.fromEntries(INLINED.map((ending) => [`.${ending}`, 'dataurl']))

// DSH's packages are named as well: a tsconfig's `paths` to their types would otherwise pull them in.
const FOR_HOST: BuildOptions = {
  platform: 'node',
  format: 'esm',
  // A plugin runs on its user's DSH, whose Node may be older than its author's.
  target: 'node22',
  packages: 'external',
  external: ['@deepseek-ai/*'],
  // Inlined, because a plugin's users have no dsh-dev.
  alias: { [`${PLATFORM_PACKAGE}/kit`]: packagePath('dist/kit') },
}

const FACTORY_END = 'return module.exports } });'

/**
 * `dsh-dev build`: bundles each entry of the manifest from the file of that name in `src/`. Returns the output files.
 */
export async function bundlePlugin({ dir, manifest }: Package): Promise<string[]> {
  const entries = [...entryFiles(manifest)].map(([subpath, file]) => ({
    isClient: subpath === './client',
    point: { in: sourceOf(dir, file), out: file.replace(/\.js$/, '') },
  }))
  const compileFor = async (isClient: boolean, options: BuildOptions): Promise<OutputFile[]> => {
    const entryPoints = entries.filter((entry) => entry.isClient === isClient).map(({ point }) => point)
    if (entryPoints.length === 0) return []
    const mayImportStyles = isClient || entries.length > 1
    return compile(dir, { entryPoints, ...options, plugins: mayImportStyles ? [styleImports(manifest.name)] : [] })
  }
  const [hostFiles, pageFiles] = await Promise.all([
    compileFor(false, FOR_HOST),
    compileFor(true, forBrowser(manifest.name)),
  ])
  const css = pageFiles.find(({ path }) => path.endsWith('.css'))?.text
  const files = [...hostFiles, ...pageFiles.filter(({ path }) => !/\.css(\.map)?$/.test(path))]
  // Nothing is written unless all of it compiled, so a typo leaves the last good build.
  for (const file of files) {
    const isPageScript = pageFiles.includes(file) && file.path.endsWith('.js')
    const text = css && isPageScript ? withStyles(file.text, manifest.name, css) : file.text
    if (unlessBroken(() => readFileSync(file.path, 'utf8')) !== text) writeText(file.path, text)
  }
  unlessBroken(() => noteBuiltFromSource(dir))
  return files.map((file) => file.path)
}

/** Puts the code that adds the styles to the page at the end of the module's factory. */
function withStyles(script: string, packageName: string, css: string): string {
  const end = script.lastIndexOf(FACTORY_END)
  if (end < 0) return script
  return script.slice(0, end) + styleInjector(packageName, css) + script.slice(end)
}

/** DSH loads browser code as a CommonJS factory, and gives it React and its own packages. */
function forBrowser(packageName: string): BuildOptions {
  return {
    platform: 'browser',
    format: 'cjs',
    target: 'es2022',
    jsx: 'automatic',
    external: ['react', 'react/*', 'react-dom', 'react-dom/*', '@deepseek-ai/*'],
    banner: {
      js: `window.__ModuleLoader__.load({ id: ${JSON.stringify(packageName)}, factory: (require) => { var module = { exports: {} }, exports = module.exports;`,
    },
    footer: { js: FACTORY_END },
  }
}

function sourceOf(dir: string, output: string): string {
  const stem = /^(?!src\/|\.\.\/)[^/]+\/(.+)\.js$/.exec(output)?.[1]
  const candidates = stem ? ['.ts', '.tsx', '/index.ts', '/index.tsx'].map((ending) => `src/${stem}${ending}`) : []
  const source = candidates.find((path) => existsSync(join(dir, path)))
  if (source) return source
  throw badInput(
    'NO_SOURCE',
    `package.json offers ${output}, and src/ has no source for it.`,
    'dsh-dev build makes lib/NAME.js from src/NAME.ts or src/NAME/index.ts.',
  )
}

async function compile(dir: string, options: BuildOptions): Promise<OutputFile[]> {
  try {
    const common = {
      absWorkingDir: dir,
      outdir: dir,
      bundle: true,
      sourcemap: true,
      loader: ASSETS,
      logLevel: 'silent',
    } as const
    return (await build({ ...common, ...options, write: false })).outputFiles
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>
    if (!errors) throw error
    const lines = errors.map(({ location: at, text }) =>
      at ? `${at.file}:${at.line}:${at.column + 1}: ${text}` : text,
    )
    const first = errors[0]?.location
    const place = first ? { file: first.file, line: first.line } : undefined
    const isPackageMissing = errors.some(({ text }) => /^Could not resolve "[^.]/.test(text))
    throw failed(
      isPackageMissing ? 'BUILD_LACKS_PACKAGE' : 'BUILD_FAILED',
      lines.join('\n'),
      'Correct the source.',
      place,
    )
  }
}

/** The first syntax error or missing local import in what the plugin's entries load, with its position. */
export async function syntaxError({ dir, manifest }: Package, onlySubpath?: string): Promise<string | undefined> {
  const entryPoints = [...entryFiles(manifest)].flatMap(([subpath, file]) =>
    (onlySubpath ?? subpath) === subpath && existsSync(join(dir, file)) ? file : [],
  )
  return compile(dir, { entryPoints, outdir: 'unwritten', ...FOR_HOST }).then(() => undefined, messageOf)
}
