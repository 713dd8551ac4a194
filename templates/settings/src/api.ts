/** Where the page talks to the host. */
export const CHANNEL = '/dsh-my-plugin'

/** The key itself never goes back to the page. */
export interface Shown {
  city: string
  hasKey: boolean
}

export interface Change {
  city: string
  /** Left out to keep the one that is stored. */
  key?: string
}
