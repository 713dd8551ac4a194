/** Where the page asks the host for the `notices` that are on show, and tells it to `dismiss` one. */
export const CHANNEL = '/surface-watch'

export interface Shown {
  /** One for each change. */
  notices: string[]
  nextStep: string
}
