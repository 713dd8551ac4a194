// What the witness, which only `check` starts, has seen one plugin do inside its host.

export interface WitnessOptions {
  /** The plugin as it is installed. */
  dir: string
  /** The `node_modules` that holds its libraries, and the other bundles in there. */
  modules: string
  otherBundles: string[]
  /** How far behind the clock is while a prompt is put together. */
  promptLagMs: number
}

/** Something that the plugin did, with the stack at that moment. */
export interface Act {
  what: string
  stack: string
}

export interface Hook extends Act {
  hasRun: boolean
  /** It last gave something other than what next() gave it. */
  hasChanged?: boolean
  /** The last way in which it did not pass a step on. */
  lapse?: 'has not returned' | 'threw' | 'returned nothing' | 'did not call next()' | undefined
}

export interface Leftover extends Act {
  /** One that is `on a session` ends with that. One that is `waiting` is a timeout whose time has not come. */
  kind: 'lasting' | 'on a session' | 'waiting'
}

/** A prompt as it was put together for one step. */
export interface Assembly {
  sections: Record<string, string>
  tools: Record<string, string>
}

export interface Testimony {
  /** `what` is the event. */
  hooks: Hook[]
  /** Tools, and parts of the prompt, by name. */
  registered: Act[]
  /** Session events, by type. */
  appended: Act[]
  /** Files, by absolute path. Reads count only inside the current folder, once a session has begun. */
  written: Act[]
  read: Act[]
  /** The exact paths that it serves. */
  routes: string[]
  /** The stacks of the errors that turns ended with. */
  errors: string[]
}

export interface WitnessMethods {
  testimony(): Testimony
  /** Forgets the prompts, and how each listener did, so that a turn is not blamed for the one before. */
  beginTurn(): void
  /** Those since the last call. */
  takeAssemblies(): Assembly[]
  /** From now on, prompts are put together as if a few minutes earlier. */
  shiftClock(): void
  /** Call once the plugin is unloaded. */
  leftovers(): Promise<Leftover[]>
  /** Calls of these tools end as refused, without running. */
  refuseTools(names: string[]): void
}
