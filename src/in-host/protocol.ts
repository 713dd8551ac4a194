/** A row that is enabled and not active. */
export interface InactiveRow {
  id: string
  packageName: string
  state: 'importing' | 'waiting' | 'starting' | 'failed'
  /** The services that it waits for. */
  missing: string[]
}

/** What dsh-dev can ask of a running host. */
export interface ProbeMethods {
  /** Resolves when nothing is loading any more, with the rows that did not become active. */
  settle(): Promise<InactiveRow[]>
  inactiveRows(): InactiveRow[]
  providers(): string[]
}
