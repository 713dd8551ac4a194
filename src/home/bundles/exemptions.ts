import { isDeepStrictEqual } from 'node:util'
import { missesOn } from '../../host/adapter/peers.ts'
import type { Host } from '../../host/host.ts'
import { peekManifest } from '../../project/workspace.ts'
import { jsonText, readText } from '../../util/files.ts'
import { parseJson } from '../../util/validate.ts'
import { type Change, textChange } from '../plan/changes.ts'
import type { Bundle } from '../description.ts'
import type { HomeLayout } from '../layout.ts'
import type { Grant } from '../plan/record.ts'

export interface Regrant {
  changes: Change[]
  /** Those that are ours after the changes. */
  grants: Grant[]
}

/**
 * Newer hosts do not resolve a linked plugin's `catalog:` ranges, and so reject the plugin. If the published range is
 * met, this adds the grant that `dsh plugin allow-version` would, beside the user's own.
 */
export function planExemptions(layout: HomeLayout, host: Host, bundles: Bundle[], earlier: Grant[] = []): Regrant {
  const isMisread = ({ dir, manifest }: Bundle): boolean =>
    JSON.stringify(peekManifest(dir).peerDependencies ?? {}).includes('"catalog:') &&
    missesOn(host, manifest).length === 0
  const keys = bundles.filter(isMisread).map(({ name, manifest }) => `${name}@${manifest.version}`)
  return regrant(
    layout,
    earlier,
    keys.map((key) => [key, host.version]),
  )
}

/** Takes back the grants that were ours, and makes each of `wanted` that the user has not made. */
export function regrant(layout: HomeLayout, ours: Grant[], wanted: Grant[]): Regrant {
  if (ours.length + wanted.length === 0) return { changes: [], grants: [] }
  const before = readText(layout.grants)
  const stored = parseJson(before ?? '{}', layout.grants, 'Correct it, or delete it.') as Record<string, string[]>
  const all = structuredClone(stored)
  for (const [key, version] of ours) {
    all[key] = all[key]?.filter((one) => one !== version) ?? []
    if (all[key].length === 0) delete all[key]
  }
  const grants = wanted.filter(([key, version]) => !all[key]?.includes(version))
  for (const [key, version] of grants) all[key] = [...(all[key] ?? []), version]
  const after = Object.keys(all).length > 0 ? jsonText(all) : undefined
  return { changes: isDeepStrictEqual(all, stored) ? [] : textChange(layout.grants, before, after), grants }
}
