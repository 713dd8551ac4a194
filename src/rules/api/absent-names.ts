import { at } from '../../report/place.ts'
import { isSlipOf } from '../../util/nearest.ts'
import type { Problem } from '../rule.ts'
import type { AbsentName, ApiEvidence, NameKind } from './evidence.ts'

/** Another plugin may bring a service, a slot or a row, and the catalogue leaves out some members. */
export function isSurelyMissing({ kind, name, hostsWithIt, nearest }: AbsentName): boolean {
  const isListedInFull = kind === 'package' || kind === 'export' || kind === 'session event'
  return isListedInFull || hostsWithIt.length > 0 || (nearest !== undefined && isSlipOf(name, nearest))
}

export function labelOf({ kind, name }: AbsentName): string {
  return kind === 'export' ? `export ${name.split('#').toReversed().join(' in ')}` : `${kind} ${name}`
}

/** One problem for each name of that kind that the host surely lacks. */
export function missingNames({ hostVersion, absent }: ApiEvidence, kind: NameKind, harm: string): Problem[] {
  return absent
    .filter((one) => one.kind === kind && isSurelyMissing(one))
    .map((one) => {
      const outcome = one.isOptional ? 'that part does nothing' : harm
      // Which of the two methods is called may be chosen further up.
      const mayBeChosen = one.usesSuccessor && kind === 'method'
      return {
        message: `DSH ${hostVersion} has no ${labelOf(one)}, so ${outcome}${at(one.place)}.`,
        place: one.place,
        severity: one.isOptional || mayBeChosen ? 'warning' : 'error',
        fix: fixFor(one),
      }
    })
}

function fixFor({ kind, hostsWithIt, successors, nearest }: AbsentName): string {
  const like = nearest?.split('#').at(-1)
  if (kind === 'session event' && hostsWithIt.length === 0)
    return 'Keep this in the storage service, or derive it from the events that the host writes.'
  if (successors.length > 0)
    return `Its likely successor is ${successors.join(' or ')}. To run on both, use whichever is there.`
  if (hostsWithIt.length > 0)
    return `Only DSH ${hostsWithIt.join(' and ')} has it: do without it, or narrow the peer ranges. The nearest here is ${like ?? 'none'}.`
  return like ? `Correct the name. Did you mean ${like}?` : 'Correct the name.'
}
