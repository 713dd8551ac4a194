/** The subprotocol that carries the token, for callers that cannot set a header. The token follows the dot. */
export const AUTH_PROTOCOL = 'dsh-auth.'

/** The codes with which the gateway closes a connection. Each comes with a reason in words. */
export const Close = {
  goingAway: 1001,
  notText: 1003,
  runtimeFailed: 1011,
  idle: 4000,
  runtimeEnded: 4001,
} as const

interface Message {
  role: string
  content: { type: string; text?: string; [field: string]: unknown }[]
}

interface EventData {
  'session/status': { status: 'idle' | 'running' }
  'turn/start': { turn: number }
  'turn/end': { turn: number; reason: { kind: string; error?: { code: string; message: string } } }
  'assistant/chunk': { turn: number; step: number; chunk: { type: string; text?: string } }
  'assistant/message': { turn: number; step: number; message: Message }
  'tool/call': { turn: number; step: number; callId: string; name: string; arguments: string }
  'tool/result': { turn: number; step: number; message: Message }
}

/** Every notification, in one shape. `seq` and `time` are there for the entries of a session's log. */
export interface GatewayEvent<Type extends string = string> {
  sessionId: string
  type: Type
  seq?: number
  time?: number
  data: Type extends keyof EventData ? EventData[Type] : Record<string, unknown>
}

/** Narrows an event, so that its `data` has that type's fields. */
export function isEvent<Type extends keyof EventData>(
  event: GatewayEvent<string> | GatewayEvent<Type>,
  type: Type,
): event is GatewayEvent<Type> {
  return event.type === type
}

export function flatten(method: string, params: Record<string, unknown> = {}): GatewayEvent {
  const { sessionId = params.parentSessionId, event, ...data } = params
  if (method === 'session.event') return { sessionId, ...(event as object) } as GatewayEvent
  return { sessionId: sessionId as string, type: method.replace('.', '/'), data }
}
