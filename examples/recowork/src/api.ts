/** Where the cockpit talks to the host. */
export const CHANNEL = '/dsh-recowork'

export const LOCALES = ['zh', 'en'] as const

/** A workspace, as a caller names it. */
export interface Place {
  root: string
  destination: string
}

export interface NewWorkspace extends Place {
  template: string
  locale: string
}

export interface Overview {
  templates: string[]
  /** Each allowed root, with those of its direct children that have a valid manifest. */
  roots: { root: string; workspaces: string[] }[]
}

export interface Excerpt {
  path: string
  text: string
  isCut: boolean
}

export interface Status {
  path: string
  template: string
  locale: string
  stage: string | null
  blocking: string[]
  brief: string[]
  documents: Excerpt[]
}

export interface Endpoints {
  overview(payload: object): Promise<Overview>
  status(place: Place): Promise<Status>
  /** Checks a request, and returns the path that the user must confirm. */
  preview(request: NewWorkspace): Promise<string>
  create(request: NewWorkspace & { confirmedPath: string }): Promise<string>
}
