// Under `check`, the observer also follows what one plugin does.

export interface AuditOptions {
  /** The plugin as it is installed. */
  dir: string
  /** The `node_modules` that holds its libraries, and the other bundles in there. */
  modules: string
  otherBundles: string[]
  /** How far behind the clock is while a prompt is put together. */
  promptLagMs: number
}

export type RegistrationKind = 'tool' | 'section' | 'context' | 'variable' | 'skill' | 'skill provider' | 'route'

/** How a listener failed to pass a step on to the next one. */
export type Lapse = 'has not returned' | 'threw' | 'returned nothing' | 'did not call next()'

export interface ListenerState {
  lapse?: Lapse | undefined
  /** It gave something other than what next() gave it. */
  hasChanged?: boolean
}

/** Something that the plugin started, and that is still there after it was unloaded. */
export interface Leftover {
  what: string
  stack: string
  /** One that is `on a session` ends with that. One that is `waiting` is a timeout whose time has not come. */
  kind: 'lasting' | 'on a session' | 'waiting'
}

/** A prompt as it was put together for one step. */
export interface Prompt {
  sections: Record<string, string>
  /** Each tool's schema, as JSON. */
  tools: Record<string, string>
}

export interface AuditMethods {
  /** From now on, prompts are put together as if a few minutes earlier. */
  shiftClock(): void
  /** Call once the plugin is unloaded. */
  leftovers(): Promise<Leftover[]>
  /** Calls of these tools end as refused, without running. */
  refuseTools(names: string[]): void
}
