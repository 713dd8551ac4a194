import { isHostPackage, refuseMissedPeers } from '../dsh/adapter/peers.ts'
import type { Host } from '../dsh/host.ts'
import type { Manifest } from '../project/plugin.ts'
import { failed } from '../util/errors.ts'

/** These two hold no state, and DSH's own packages list them as dependencies. */
const SAFE_TO_COPY = new Set(['@deepseek-ai/schemastery', '@deepseek-ai/cosmokit'])

export function checkHostPackages({ dependencies, optionalDependencies }: Manifest): string {
  const copied = Object.keys({ ...optionalDependencies, ...dependencies }).find(
    (name) => isHostPackage(name) && !SAFE_TO_COPY.has(name),
  )
  if (!copied) return 'come from the host'
  throw failed(
    'HOST_DEPENDENCY',
    `${copied} is in dependencies, so users would get a second copy beside the host's.`,
    'Move it to peerDependencies.',
  )
}

export function checkDependencies({ dependencies, optionalDependencies, peerDependencies }: Manifest): string {
  const all = Object.entries({ ...peerDependencies, ...optionalDependencies, ...dependencies })
  const local = all.find(([, spec]) => /^(link:|workspace:|file:|portal:|catalog:|\.{0,2}\/)/.test(spec))
  if (!local) return 'none is local'
  throw failed(
    'LOCAL_DEPENDENCY',
    `The dependency ${local[0]} is "${local[1]}", which exists only on this machine.`,
    'Give it a published version range.',
  )
}

export function checkPeers(manifest: Manifest, host: Host): string {
  refuseMissedPeers(manifest, host)
  return `met by DSH ${host.version}`
}
