import type { ListenerState, Prompt, RegistrationKind } from './audit.ts'
import type { ToolRun, TracedStep } from './trace.ts'

/** What a plugin sent to `ctx.logger`, where DSH itself shows nothing. */
export interface LogLine {
  level: 'error' | 'warn' | 'info' | 'debug'
  /** The package of the row that logged it. */
  packageName?: string | undefined
  rowId?: string | undefined
  text: string
}

/** What a plugin's code has thrown, where the host goes on. */
export interface Thrown {
  /** As "the tool greet". */
  where: string
  rowId?: string | undefined
  stack: string
}

/** An entry of a session's log, as the host writes it. */
export interface SessionEvent {
  type: string
  seq: number
  time: number
  data: Record<string, unknown>
}

type FromEveryHost = { type: 'log'; line: LogLine } | { type: 'thrown'; thrown: Thrown }

type FromTracedHost =
  | { type: 'step'; step: TracedStep }
  | { type: 'tool-ran'; sessionId: string; run: ToolRun }
  | { type: 'session-event'; sessionId: string; event: SessionEvent }
  | { type: 'page-error'; stack: string }
  | { type: 'data-file'; path: string; access: 'read' | 'write' }

/** Each `stack` is that of the plugin's call. */
type FromAuditedHost =
  | { type: 'registered'; kind: RegistrationKind; name: string; stack: string }
  | { type: 'listener-added'; id: number; event: string; stack: string }
  | { type: 'listener-ran'; id: number; state: ListenerState }
  | { type: 'appended'; eventType: string; stack: string }
  /** Reads count only inside the current folder, once a session has begun. */
  | { type: 'file'; path: string; access: 'read' | 'write'; stack: string }
  | { type: 'prompt'; prompt: Prompt }
  | { type: 'turn-error'; stack: string }

/** One item of the stream that the observer in a host sends to dsh-dev. */
export type Observation = FromEveryHost | FromTracedHost | FromAuditedHost

export type ObservationOf<Type extends Observation['type']> = Extract<Observation, { type: Type }>

export function ofType<Type extends Observation['type']>(
  observations: Observation[],
  type: Type,
): ObservationOf<Type>[] {
  return observations.filter((one): one is ObservationOf<Type> => one.type === type)
}
