import type { Place } from '../../report/place.ts'

export type NameKind = 'package' | 'export' | 'service' | 'method' | 'event' | 'slot' | 'row' | 'session event'

/** A name that the plugin uses, and that the host does not list. */
export interface AbsentName {
  kind: NameKind
  /** A method's is `service.method`, and an export's `specifier#name`. */
  name: string
  place: Place
  /** The plugin loads without it, but this part does nothing. */
  isOptional: boolean
  /** The versions of the other hosts that have it. */
  hostsWithIt: string[]
  successors: string[]
  /** The plugin uses one of those too. */
  usesSuccessor: boolean
  /** The most similar name that this host has. */
  nearest?: string | undefined
}

/** A call that fits a method on another host, and not on this one. */
export interface ChangedCall {
  name: string
  fault: string
  fittingHost: string
  place: Place
}

export interface ApiEvidence {
  hostVersion: string
  /** How many different names the plugin uses. */
  nameCount: number
  absent: AbsentName[]
  changedCalls: ChangedCall[]
  /** Files and names that cannot be read from the code. */
  unreadable: { what: string; place?: Place }[]
}

/** The locked hosts that the peer ranges allow. */
export interface PromisedHosts {
  place: Place
  /** `fault` is why the code does not fit. `isReported` if that host has findings of its own in this run. */
  hosts: { version: string; fault?: string | undefined; isReported: boolean }[]
}
