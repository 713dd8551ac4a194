import type { Side } from '../../host/api/outline.ts'
import type { Place } from '../../report/place.ts'
import type { NameKind } from '../../rules/api/evidence.ts'

export type Kind = NameKind

/** One place where a plugin relies on its host for a name. */
export interface Use {
  kind: Kind
  /** A method's is `service.method`, and an export's `specifier#name`. It is empty where the code computes it. */
  name: string
  side: Side
  place(): Place
  /** `tested`: the code looks before it uses it. `optional`: the plugin loads without it, but this part does nothing. */
  guard?: 'tested' | 'optional' | undefined
  /** The services of the nested injects around it. Without one of them it never runs. */
  within: string[]
  /** It runs only under some condition, which may be which host this is. */
  isInBranch?: boolean
  call?: { arguments: number; isTakenAsValue: boolean } | undefined
  /** Only a name that some host has counts: the code may be about something else. */
  isGuess?: boolean | undefined
}

export interface Usage {
  uses: Use[]
  /** The services, events and slots that the plugin itself brings, as `kind name`. */
  defined: Set<string>
  /** Files that could not be read, each with the reason. */
  unread: string[]
}
