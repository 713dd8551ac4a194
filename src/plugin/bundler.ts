import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type BuildFailure, type BuildOptions, type OutputFile, build } from 'esbuild'
import { badInput, failed } from '../support/errors.ts'
import { writeText } from '../support/files.ts'
import { entryFiles } from './entries.ts'
import type { Manifest } from './plugin.ts'

/** `dsh-dev build`: bundles each entry of the manifest from its namesake in `src/`. Returns the files written. */
export async function bundlePlugin(dir: string, manifest: Manifest): Promise<string[]> {
  const entryPoints = [...entryFiles(manifest).values()].map((file) => ({
    in: sourceOf(dir, file),
    out: file.replace(/\.js$/, ''),
  }))
  const files = await compile(dir, {
    entryPoints,
    platform: 'node',
    format: 'esm',
    target: 'node22',
    packages: 'external',
  })
  // Nothing is written unless all of it compiled, so a typo leaves the last good build.
  for (const file of files) writeText(file.path, file.text)
  return files.map((file) => file.path)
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
    throw failed('BUILD_FAILED', lines.join('\n'), 'Correct the source.')
  }
}
