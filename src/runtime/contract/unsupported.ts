import { lockedVersions } from '../../host/acquire/locks.ts'
import type { Host } from '../../host/host.ts'
import { DevError, machineLacks } from '../../util/errors.ts'
import { type Feature, clauseOf } from './clauses.ts'

export function unsupported(host: Host, feature: Feature, cause: string): DevError {
  const { title, neededBy } = clauseOf(feature)
  return machineLacks(
    'FEATURE_UNSUPPORTED',
    `DSH ${host.version} fails "${title}" in dsh-dev's contract: ${cause.replace(/\.$/, '')}. That is needed by ${neededBy}.`,
    `Use a locked host: ${lockedVersions().join(', ')}. "dsh-dev doctor" tries this one again.`,
  )
}
