import { WebSocket } from 'ws'
import { GatewayError } from './errors.ts'

export interface Address {
  url: string
  token: string
}

const HANDSHAKE_MS = 15_000
/** The gateway pings every 10 s, so this long a silence means that it, or the network, is gone. */
export const SILENCE_MS = 45_000

/** Opens an authenticated socket that closes by itself if the gateway falls silent. */
export function openSocket({ url, token }: Address, silenceMs: number = SILENCE_MS): Promise<WebSocket> {
  return new Promise((resolve, reject) => {
    const unreachable = (cause: Error): void =>
      reject(new GatewayError('UNREACHABLE', `No gateway answers at ${url}: ${cause.message}`, { cause }))
    let socket: WebSocket
    try {
      socket = new WebSocket(url, { headers: { authorization: `Bearer ${token}` }, handshakeTimeout: HANDSHAKE_MS })
    } catch (error) {
      return unreachable(error as Error)
    }
    socket.on('error', unreachable).on('unexpected-response', (_request, { statusCode }) => {
      if (statusCode === 401) reject(new GatewayError('UNAUTHORIZED', 'The gateway refused the token.'))
      else if (statusCode === 503)
        reject(new GatewayError('GATEWAY_FULL', 'The gateway is at its limit of connections.'))
      else unreachable(new Error(`HTTP ${statusCode}`))
      socket.terminate()
    })
    socket.on('open', () => {
      const silence = setTimeout(() => {
        // A paused socket hears nothing, so its silence proves nothing.
        if (socket.isPaused) silence.refresh()
        else socket.terminate()
      }, silenceMs).unref()
      for (const sign of ['ping', 'message']) socket.on(sign, () => silence.refresh())
      socket.on('close', () => clearTimeout(silence))
      resolve(socket)
    })
  })
}

/** The WebSocket close codes that come with no reason. */
const REASONS: Record<number, string> = { 1006: 'it dropped', 1009: 'a message was over the size limit' }

export function closeError(code: number, reason: Buffer): GatewayError {
  const why = String(reason) || (REASONS[code] ?? 'no reason was given')
  return new GatewayError('CONNECTION_CLOSED', `The connection is closed (${code}): ${why}.`)
}
