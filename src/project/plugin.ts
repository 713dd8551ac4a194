import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, posix } from 'node:path'
import { type Row, insertedRows, parseRows } from '../host/rows.ts'
import { badInput, unlessBroken } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { parseJson, validate } from '../util/validate.ts'
import * as z from '../vendor/zod.ts'
import { publishedRange, workspaceOf } from './workspace.ts'

/** Strict, because the name becomes a path under `node_modules`. */
export const PACKAGE_NAME = /^(@[\w-][\w.-]*\/)?\w[\w.-]*$/

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'] as const

const ranges = z.record(z.string(), z.string()).optional()

const manifestSchema = z.looseObject({
  name: z.string().regex(PACKAGE_NAME, 'not a valid package name'),
  version: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
  // As it was written: newer hosts refuse a package for a wrong shape here, and older ones do not.
  engines: z.unknown().optional(),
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

export interface Package {
  dir: string
  manifest: Manifest
}

/** A DSH bundle on disk: a plugin under development, one that it needs, or a companion. */
export interface Plugin extends Package {
  name: string
  /** Relative to `dir`, in the order that they apply. */
  patchFiles: string[]
  patch: Row[]
}

/** With its `workspace:` and `catalog:` ranges as they would be published. */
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
  const manifest = validate(manifestSchema, parseJson(text, path, nextStep), path, nextStep)
  if (!/"(workspace|catalog):/.test(text)) return manifest
  const workspace = workspaceOf(dir)
  for (const table of DEPENDENCY_FIELDS.map((field) => manifest[field] ?? {}))
    for (const [name, range] of Object.entries(table)) table[name] = publishedRange(workspace, name, range)
  return manifest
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

/** By its text, not by parsing: a plugin with a typo in its manifest must get an error, and not be passed over. */
export function looksLikeBundle(dir: string): boolean {
  const manifest = unlessBroken(() => readFileSync(join(dir, 'package.json'), 'utf8')) ?? ''
  return /"dsh"\s*:\s*\{[^]*"bundle"/.test(manifest) || (manifest !== '' && existsSync(join(dir, 'cordis.patch.yml')))
}

/** The folder in which Node would find the package `name` from `dir`. */
export function installedPackage(dir: string, name: string): string | undefined {
  const folders = createRequire(join(dir, 'package.json')).resolve.paths(`${name}/`) ?? []
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(join(path, 'package.json')))
  return found && realpathSync(found)
}

export function rowIdsOf(plugin: Plugin): string[] {
  return insertedRows(plugin.patch).flatMap((row) => row.id ?? [])
}
