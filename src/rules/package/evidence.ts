import type { Place } from '../../report/place.ts'

export interface Dependency {
  name: string
  spec: string
  isPeer: boolean
  place: Place
}

/** What pnpm would make of the repository. */
export interface GitInstall {
  /** Where users are told to install from git. */
  offer: Place
  /** Those that pnpm would run. */
  scripts: string[]
  failedScript?: { name: string; output: string }
  isBuilt: boolean
  /** Files that the host would load, and not find. */
  missing: string[]
  /** Committed output that differs from what was checked. */
  uncommitted: string[]
}
