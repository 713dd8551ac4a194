export interface Baseline {
  path: string
  hostVersion: string
  /** As it was before this run. */
  existed: boolean
  isWritten: boolean
  changeCount: number
  /** The plugin has skills, and the baseline is from before those were stored. */
  lacksSkills: boolean
}

/** A text from a plugin that a model reads. */
export interface ModelText {
  title: string
  /** As "Its description, from plugin x,". */
  subject: string
  text: string
}

export interface Tapes {
  hostVersion: string
  count: number
  existOnOtherHosts: boolean
  /** Those that were recorded when the model read something else, each with what differs if the stamp shows it. */
  stale: { name: string; diff: string }[]
  isStamped: boolean
  isBuildAsStamped: boolean
}
