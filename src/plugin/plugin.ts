import { existsSync, realpathSync } from 'node:fs'
import { join, posix } from 'node:path'
import * as z from 'zod'
import { badInput } from '../support/errors.ts'
import { readText } from '../support/files.ts'
import { packagePath, userPath } from '../support/paths.ts'
import { parseJson, validate } from '../support/validate.ts'
import { variable } from '../support/variables.ts'
import { type Row, parseRows } from './rows.ts'

/** The name becomes a path under `node_modules`, so nothing else may pass for one. */
export const PACKAGE_NAME = /^(@[\w-][\w.-]*\/)?\w[\w.-]*$/

const ranges = z.record(z.string(), z.string()).optional()

const manifestSchema = z.looseObject({
  name: z.string().regex(PACKAGE_NAME, 'not a valid package name'),
  version: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
  engines: z.looseObject({ dsh: z.string().optional() }).optional().catch(undefined),
  scripts: ranges,
  dependencies: ranges,
  devDependencies: ranges,
  optionalDependencies: ranges,
  peerDependencies: ranges,
  peerDependenciesMeta: z.record(z.string(), z.looseObject({ optional: z.boolean().optional() })).optional(),
  dsh: z
    .looseObject({
      bundle: z.looseObject({ patch: z.union([z.string(), z.array(z.string())]).optional() }).optional(),
      client: z.looseObject({}).optional(),
    })
    .optional(),
})

export type Manifest = z.infer<typeof manifestSchema>

/** A DSH bundle on disk: the plugin under development, or a companion. */
export interface Plugin {
  dir: string
  name: string
  manifest: Manifest
  /** Relative to `dir`, in the order that they apply. */
  patchFiles: string[]
  patch: Row[]
}

export function readManifest(dir: string): Manifest {
  const path = join(dir, 'package.json')
  const text = readText(path)
  if (text === undefined)
    throw badInput('NOT_A_PLUGIN', `${dir} has no package.json.`, "Pass the plugin's folder with --plugin.")
  if (text.startsWith('\uFEFF')) {
    throw badInput(
      'MANIFEST_BOM',
      `${path} starts with a byte order mark, which stops DSH.`,
      'Save it as UTF-8 without BOM.',
    )
  }
  const nextStep = 'Correct the manifest.'
  return validate(manifestSchema, parseJson(text, path, nextStep), path, nextStep)
}

export function readPlugin(dir: string): Plugin {
  const manifest = readManifest(dir)
  const declared = [manifest.dsh?.bundle?.patch || []].flat()
  if (declared.length === 0) {
    throw badInput(
      'NO_BUNDLE_PATCH',
      `${join(dir, 'package.json')} has no dsh.bundle.patch, so DSH would load nothing from it.`,
      'Add "dsh": { "bundle": { "patch": "./cordis.patch.yml" } }.',
    )
  }
  const patch = declared.flatMap((file) => {
    const text = readText(join(dir, file))
    if (text !== undefined) return parseRows(text, join(dir, file))
    throw badInput(
      'PATCH_MISSING',
      `dsh.bundle.patch names ${file}, which is not in ${dir}.`,
      'Add the file or correct the path.',
    )
  })
  return { dir, name: manifest.name, manifest, patchFiles: declared.map((file) => posix.normalize(file)), patch }
}

/** The folder of the plugin under development. `example` is the last resort of the commands that have one. */
export function findPluginDir(flag: string | undefined, fallback: 'example' | 'any package' | 'none'): string {
  const named = flag ?? variable('PLUGIN_DIR')
  if (named !== undefined) {
    const dir = userPath(named)
    if (existsSync(dir)) return realpathSync(dir)
    throw badInput('NOT_A_PLUGIN', `The plugin folder ${dir} does not exist.`, 'Correct --plugin or PLUGIN_DIR.')
  }
  // By its text, not by parsing: a plugin with a typo in its manifest must get an error, not the example.
  const manifest = readText('package.json') ?? ''
  if (/"dsh"\s*:\s*\{[^]*"bundle"/.test(manifest) || (manifest && existsSync('cordis.patch.yml')))
    return realpathSync('.')
  // check is there to say why a package is no bundle.
  if (fallback === 'any package' && manifest && realpathSync('.') !== packagePath()) return realpathSync('.')
  if (fallback === 'example') return packagePath('examples/hello')
  throw badInput(
    'NOT_A_PLUGIN',
    `${process.cwd()} is not a DSH bundle.`,
    "Run this in the plugin's folder, or pass --plugin DIR.",
  )
}
