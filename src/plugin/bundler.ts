import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type BuildFailure, type BuildOptions, type OutputFile, build } from 'esbuild'
import { badInput, failed, messageOf } from '../support/errors.ts'
import { writeText } from '../support/files.ts'
import { packagePath } from '../support/paths.ts'
import { entryFiles } from './entries.ts'
import type { Manifest } from './plugin.ts'

// DSH's packages are named as well: a tsconfig's `paths` to their types would otherwise pull them in.
const FOR_HOST: BuildOptions = {
  platform: 'node',
  format: 'esm',
  target: 'node22',
  packages: 'external',
  external: ['@deepseek-ai/*'],
  // Inlined, because a plugin's users have no dsh-dev.
  alias: { 'dsh-dev-platform/kit': packagePath('dist/kit/index.js') },
}

/** `dsh-dev build`: bundles each entry of the manifest from its namesake in `src/`. Returns the files written. */
export async function bundlePlugin(dir: string, manifest: Manifest): Promise<string[]> {
  const entries = [...entryFiles(manifest)].map(([subpath, file]) => ({
    isClient: subpath === './client',
    point: { in: sourceOf(dir, file), out: file.replace(/\.js$/, '') },
  }))
  const points = (isClient: boolean): { in: string; out: string }[] => {
    return entries.filter((entry) => entry.isClient === isClient).map(({ point }) => point)
  }
  const builds = [
    compile(dir, { entryPoints: points(false), ...FOR_HOST }),
    points(true).length > 0 ? compile(dir, { entryPoints: points(true), ...forBrowser(manifest.name) }) : [],
  ]
  const files = (await Promise.all(builds)).flat()
  // Nothing is written unless all of it compiled, so a typo leaves the last good build.
  for (const file of files) writeText(file.path, file.text)
  return files.map((file) => file.path)
}

/** DSH loads browser code as a CommonJS factory, and gives it React and its own packages. */
function forBrowser(packageName: string): BuildOptions {
  return {
    platform: 'browser',
    format: 'cjs',
    target: 'es2022',
    jsx: 'automatic',
    external: ['react', 'react/*', 'react-dom', 'react-dom/*', '@deepseek-ai/*'],
    loader: { '.css': 'text', '.svg': 'dataurl', '.png': 'dataurl' },
    banner: {
      js: `window.__ModuleLoader__.load({ id: ${JSON.stringify(packageName)}, factory: (require) => { var module = { exports: {} }, exports = module.exports;`,
    },
    footer: { js: 'return module.exports } });' },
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
    const common = { absWorkingDir: dir, outdir: dir, bundle: true, sourcemap: true, logLevel: 'silent' } as const
    return (await build({ ...common, ...options, write: false })).outputFiles
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>
    if (!errors) throw error
    const lines = errors.map(({ location: at, text }) =>
      at ? `${at.file}:${at.line}:${at.column + 1}: ${text}` : text,
    )
    const isPackageMissing = errors.some(({ text }) => /^Could not resolve "[^.]/.test(text))
    throw failed(isPackageMissing ? 'BUILD_LACKS_PACKAGE' : 'BUILD_FAILED', lines.join('\n'), 'Correct the source.')
  }
}

/** The first syntax error or missing local import in what the plugin's entries load, with its position. */
export async function syntaxError({ dir, manifest }: { dir: string; manifest: Manifest }): Promise<string | undefined> {
  const entryPoints = [...entryFiles(manifest).values()].filter((file) => existsSync(join(dir, file)))
  return compile(dir, { entryPoints, outdir: 'unwritten', ...FOR_HOST }).then(() => undefined, messageOf)
}
