import type { LogLine, Tool } from '../../host/protocol/probe.ts'
import type { Fault } from '../../report/location.ts'

export interface ToolChanges {
  added: string[]
  changed: string[]
  gone: string[]
}

/** The host runs the code that is on disk, and is healthy. */
export interface Ready {
  how: 'started' | 'restarted' | 'reloaded'
  ms: number
  toolCount: number
  /** Absent the first time. */
  tools?: ToolChanges
}

/** Why the host is not running the code on disk. It lasts until the next save. */
export interface Failure {
  code: string
  message: string
  nextStep: string
}

/** No text in them holds a secret. */
export interface DevEvents {
  /** The Web UI has a new address, with its token. */
  url: [url: string]
  ready: [Ready]
  failure: [Failure]
  /** What a plugin has sent to `ctx.logger`, and any row's warnings and errors. */
  log: [LogLine]
  /** A tool, a listener or browser code has thrown, and the host goes on. */
  thrown: [Fault]
  /** The type checker has finished a round, with these errors. */
  types: [errors: string[]]
  /** A debugger can attach there. */
  debugger: [url: string]
  /** What the host or a plugin has printed. */
  output: [text: string]
  /** What the server is doing, for people. */
  progress: [line: string]
}

export function toolChanges(before: Tool[], after: Tool[]): ToolChanges {
  const byName = (tools: Tool[]): Map<string, string> => new Map(tools.map((tool) => [tool.name, JSON.stringify(tool)]))
  const was = byName(before)
  const is = byName(after)
  return {
    added: [...is.keys()].filter((name) => !was.has(name)),
    changed: [...is.keys()].filter((name) => was.has(name) && was.get(name) !== is.get(name)),
    gone: [...was.keys()].filter((name) => !is.has(name)),
  }
}
