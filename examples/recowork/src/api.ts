import type { Said } from './refusals.ts'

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
  /** Each allowed root, with the folders below it that have a valid manifest. */
  roots: { root: string; workspaces: string[] }[]
  setUp: Said
}

export interface Excerpt {
  path: string
  text: string
  isCut: boolean
}

export interface Section {
  heading: string
  points: string[]
}

/** What one document says on a subject. With no `path`, the template has no such document. */
export interface Part<Item> {
  items: Item[]
  path?: string
  trouble?: 'missing' | 'tooLong'
}

export interface Status {
  path: string
  template: string
  locale: string
  stage: string | null
  blocking: Part<string>
  open: Part<string>
  brief: Part<Section>
  documents: Excerpt[]
  /** The documents that the manifest lists, and that are gone. */
  missing: string[]
}

export interface Endpoints {
  overview(payload: object): Promise<Overview>
  status(place: Place): Promise<Status>
  /** Checks a request, and returns the path that the user must confirm. */
  preview(request: NewWorkspace): Promise<string>
  /** Returns the name under which it is listed. */
  create(request: NewWorkspace & { confirmedPath: string }, signal?: AbortSignal): Promise<string>
}
