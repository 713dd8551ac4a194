import { failed } from '../../util/errors.ts'
import type { Host } from '../host.ts'
import type { Row } from '../rows.ts'
import { hostRowIds } from './survey.ts'

interface Candidate {
  name: string
  manifest: { dsh?: { bundle?: { patch?: unknown } } }
  patch: Row[]
}

/** Refuses, by its cause, a bundle that this host would crash on, or would let replace a row of its own. */
export function refuseUnfitBundle({ name, manifest, patch }: Candidate, host: Host): void {
  if (Array.isArray(manifest.dsh?.bundle?.patch) && !host.traits.takesPatchList) {
    throw failed(
      'PATCH_LIST',
      `dsh.bundle.patch of ${name} is a list, which DSH ${host.version} cannot read.`,
      'Name one file, or narrow the peer ranges to newer hosts.',
    )
  }
  const hostIds = hostRowIds(host)
  const taken = patch
    .flatMap((entry) => (entry.id ? [] : (entry.insert ?? [])))
    .find(({ id = '' }) => hostIds.includes(id))
  if (taken) {
    throw failed(
      'REPEATED_ROW',
      `${name} inserts a row "${taken.id}", and DSH ${host.version} has one of that id.`,
      'Rename it. To change the host\'s row, patch it by its id, outside "insert:".',
    )
  }
}
