import { posix } from 'node:path'
import { isRecord } from '../support/canonical.ts'
import type { Manifest } from './plugin.ts'

/** The JavaScript files that the manifest offers, by subpath (`.`, `./client`), relative to the plugin. */
export function entryFiles(manifest: Manifest): Map<string, string> {
  const { exports = manifest.main } = manifest
  const bySubpath =
    isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.')) ? exports : { '.': exports }
  const entries = new Map<string, string>()
  for (const [subpath, conditions] of Object.entries(bySubpath)) {
    const file = pickTarget(conditions)
    if (file && /^[^*]*\.[cm]?js$/.test(file)) entries.set(subpath, posix.normalize(file))
  }
  return entries
}

function pickTarget(value: unknown): string | undefined {
  if (typeof value === 'string') return value
  if (!isRecord(value)) return undefined
  const condition = Object.keys(value).find((key) => ['node', 'import', 'default'].includes(key))
  return condition && pickTarget(value[condition])
}
