/** How a method is called, as `2` or `1 async`: its required arguments, and whether it returns a promise. */
export type Shape = string

/** What plugins' host code, or their browser code, finds on a host. Names are joined by spaces. */
export interface SideOutline {
  /** The exports of each module, by its specifier without the scope. `*` stands for more that are not known. */
  modules: Record<string, string>
  /** The members that the catalogue lists, by service. */
  services: Record<string, Record<string, Shape>>
  /** What the code has beyond the catalogue, whole services included. */
  unlisted: Record<string, string>
  events: string[]
}

/** The names in a host's API, and nothing else: enough to judge a plugin with no host at hand. */
export interface Outline {
  version: string
  host: SideOutline
  page: SideOutline
  slots: string[]
  rows: string[]
  sessionEvents: string[]
}

export type Side = 'host' | 'page'
