import { join } from 'node:path'
import { peerMisses } from '../dsh/adapter/peers.ts'
import { hostPackages } from '../dsh/adapter/survey.ts'
import type { Host } from '../dsh/host.ts'
import { peekManifest } from '../project/workspace.ts'
import { jsonText, readText } from '../util/files.ts'
import { parseJson } from '../util/validate.ts'
import { type Change, textChange } from './changes.ts'
import type { Bundle } from './description.ts'
import type { HomeLayout } from './layout.ts'

/**
 * Newer hosts read a linked plugin's manifest as it is, and take a `catalog:` range for one that they miss. Where the
 * range as it would be published is met, this grants what `dsh plugin allow-version` would, beside the user's own grants.
 */
export function planExemptions(layout: HomeLayout, host: Host, bundles: Bundle[]): Change[] {
  const isMisread = ({ dir, manifest }: Bundle): boolean =>
    JSON.stringify(peekManifest(dir).peerDependencies ?? {}).includes('"catalog:') &&
    peerMisses(manifest, hostPackages(host)).length === 0
  const keys = bundles.filter(isMisread).map(({ name, manifest }) => `${name}@${manifest.version}`)
  if (keys.length === 0) return []
  const path = join(layout.profile, 'compatibility.json')
  const before = readText(path)
  const grants = parseJson(before ?? '{}', path, 'Correct it, or delete it.') as Record<string, string[]>
  const lacking = keys.filter((key) => !grants[key]?.includes(host.version))
  for (const key of lacking) grants[key] = [...(grants[key] ?? []), host.version]
  return lacking.length > 0 ? textChange(path, before, jsonText(grants)) : []
}
