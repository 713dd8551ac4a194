import { isHostPackage, refuseMissedPeers } from '../../host/adapter/peers.ts'
import type { Host } from '../../host/host.ts'
import type { Package } from '../../project/plugin.ts'
import { type Finding, examine } from '../../report/finding.ts'
import { placeIn, placeOfText } from '../../report/location.ts'
import { failed } from '../../util/errors.ts'

/** These two hold no state, and DSH's own packages list them as dependencies. */
const SAFE_TO_COPY = new Set(['@deepseek-ai/schemastery', '@deepseek-ai/cosmokit'])

export function checkHostPackages({ dir, manifest: { dependencies, optionalDependencies } }: Package): string {
  const copied = Object.keys({ ...optionalDependencies, ...dependencies }).filter(
    (name) => isHostPackage(name) && !SAFE_TO_COPY.has(name),
  )
  if (copied.length === 0) return 'come from the host'
  throw failed(
    'HOST_DEPENDENCY',
    `${copied.join(' and ')} is in dependencies${inManifest(dir, copied[0])}, so users would get a second copy beside the host's.`,
    'Move it to peerDependencies.',
  )
}

export function checkDependencies({
  dir,
  manifest: { dependencies, optionalDependencies, peerDependencies },
}: Package): string {
  const all = Object.entries({ ...peerDependencies, ...optionalDependencies, ...dependencies })
  const local = all.find(([, spec]) => /^(link:|workspace:|file:|portal:|catalog:|\.{0,2}\/)/.test(spec))
  if (!local) return 'none is local'
  throw failed(
    'LOCAL_DEPENDENCY',
    `The dependency ${local[0]} is "${local[1]}"${inManifest(dir, local[0])}, which exists only on this machine.`,
    'Give it a published version range.',
  )
}

export async function checkPeers({ dir, manifest }: Package, host: Host): Promise<Finding> {
  const finding = await examine('Peer ranges', () => (refuseMissedPeers(manifest, host), `met by DSH ${host.version}`))
  return finding.status === 'ok' ? finding : { ...finding, ...placeIn(inManifest(dir, 'peerDependencies')) }
}

function inManifest(dir: string, key = ''): string {
  return ` (${placeOfText(dir, ['package.json'], `"${key}"`)})`
}
