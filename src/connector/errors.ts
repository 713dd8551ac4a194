import type { GatewayEvent } from './protocol.ts'

export type GatewayErrorCode =
  | 'UNREACHABLE'
  | 'UNAUTHORIZED'
  | 'GATEWAY_FULL'
  | 'CONNECTION_CLOSED'
  | 'TIMEOUT'
  | 'ABORTED'
  | 'TURN_FAILED'
  | 'EMPTY_RESPONSE'
  | 'RPC_ERROR'
  | (typeof RUNTIME_CODES)[number]

/** The stock server gives every error one number, so the runtime puts these at the start of the message. */
const RUNTIME_CODES = [
  'SESSION_BUSY',
  'SESSION_NOT_FOUND',
  'UNKNOWN_PROVIDER',
  'BAD_CWD',
  'BAD_SESSION_ID',
  'BAD_PROMPT',
  'NOT_INITIALIZED',
] as const

export class GatewayError extends Error {
  override name = 'GatewayError'
  readonly code: GatewayErrorCode
  /** For an error from `run`: the session, to go on with, and what had come. */
  sessionId?: string
  events?: GatewayEvent[]

  constructor(code: GatewayErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function fromRpcError(message: string): GatewayError {
  const code = RUNTIME_CODES.find((candidate) => message.startsWith(`${candidate}: `))
  return code ? new GatewayError(code, message.slice(code.length + 2)) : new GatewayError('RPC_ERROR', message)
}
