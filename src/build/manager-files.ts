// An install that dsh-dev starts must leave the author's manifests and lockfiles as they were.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { canonicalJson } from '../util/canonical.ts'
import { unlessBroken } from '../util/errors.ts'
import { readText, remove, withoutBom } from '../util/files.ts'
import { parseYaml } from '../util/yaml.ts'

/** What an install may rewrite of its own accord. */
const MANAGERS_FILES = [
  'package.json',
  'pnpm-workspace.yaml',
  'pnpm-lock.yaml',
  'yarn.lock',
  '.yarnrc.yml',
  '.pnp.cjs',
  '.pnp.loader.mjs',
]

/** Saves those files, and returns the function that restores them. */
export function saveManagersFiles(root: string): () => void {
  const files = MANAGERS_FILES.map((name) => join(root, name))
  const saved = new Map(files.map((file) => [file, unlessBroken(() => readFileSync(file))]))
  return () => {
    for (const [file, bytes] of saved) restoreManagersFile(file, bytes)
  }
}

/** Undoes what the package manager has written in a file. */
function restoreManagersFile(file: string, before: Buffer | undefined): void {
  const now = unlessBroken(() => readFileSync(file))
  if (before === undefined) {
    // Yarn runs nothing without its lockfile.
    if (now && !file.endsWith('yarn.lock')) remove(file)
  } else if (!now?.equals(before) && !isAuthorsEdit(file, before.toString())) writeFileSync(file, before)
}

/** What a package manager adds to the author's files of its own accord. */
const MANAGERS_KEYS = /^(packageManager|allowBuilds|ignoredBuiltDependencies|minimumReleaseAgeExclude)$/

/**
 * Whether the author has edited the file during the install. A package manager changes only its layout and own keys.
 */
function isAuthorsEdit(file: string, before: string): boolean {
  const meaningOf = (text: string): string | undefined =>
    unlessBroken(() => {
      const entries = Object.entries(
        file.endsWith('.json') ? JSON.parse(withoutBom(text)) : (parseYaml(text, file) ?? {}),
      )
      return canonicalJson(
        Object.fromEntries(
          entries.filter(([key, value]) => !MANAGERS_KEYS.test(key) && JSON.stringify(value) !== '{}'),
        ),
      )
    })
  const now = /\/(package\.json|pnpm-workspace\.yaml)$/.test(file) ? readText(file) : undefined
  return now !== undefined && meaningOf(now) !== meaningOf(before)
}
