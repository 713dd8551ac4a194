// What a host under `dev` tells of itself, for the inspector.

/** A section of the prompt, a tool's schema or a message, as the model is sent it. */
export interface RequestPart {
  /** A digest of the rest. */
  id: string
  kind: 'section' | 'tool' | 'message'
  name: string
  source: string
  text: string
}

/** One request: the first `kept` parts of its session's request before, and then those `added`. */
export interface TracedStep {
  sessionId: string
  time: number
  model: string
  kept: number
  added: string[]
  /** Those that this host has not told of before. */
  fresh: RequestPart[]
}

/** A call that got past the host's policy, so that its tool ran. */
export interface ToolRun {
  tool: string
  args: unknown
}

export const NOT_ALLOWED = 'dsh-dev did not run it, because it did not run in the recorded turn.'

export interface RowState {
  id: string
  packageName: string
  isBuiltIn: boolean
  state: 'disabled' | 'importing' | 'waiting' | 'starting' | 'active' | 'failed'
  /** Also what its nested parts wait for. */
  waitsFor: string[]
  services: string[]
  tools: string[]
  listeners: string[]
  routes: string[]
}
