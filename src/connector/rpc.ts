import type { WebSocket } from 'ws'
import { GatewayError, fromRpcError } from './errors.ts'
import { type GatewayEvent, flatten } from './protocol.ts'
import { closeError } from './socket.ts'

/** JSON-RPC over one socket. Once that closes, everything that waits on it rejects. */
export class Rpc {
  /** Resolves with the reason when the connection has closed. */
  readonly closed: Promise<GatewayError>
  readonly #socket: WebSocket
  readonly #timeoutMs: number
  readonly #waiting = new Map<number, (outcome: { result?: unknown; error?: GatewayError }) => void>()
  readonly #listeners = new Set<(event: GatewayEvent) => void>()
  readonly #closeListeners = new Set<(reason: GatewayError) => void>()
  #lastId = 0

  constructor(socket: WebSocket, timeoutMs: number) {
    this.#socket = socket
    this.#timeoutMs = timeoutMs
    socket.on('message', (data) => this.#receive(String(data)))
    this.closed = new Promise((resolve) => {
      socket.on('close', (code, reason) => {
        for (const settle of this.#waiting.values()) settle({ error: closeError(code, reason) })
        for (const listener of this.#closeListeners) listener(closeError(code, reason))
        resolve(closeError(code, reason))
      })
    })
  }

  async request(method: string, params: object): Promise<unknown> {
    if (this.#socket.readyState !== this.#socket.OPEN) throw await this.closed
    this.#lastId++
    const id = this.#lastId
    const message = JSON.stringify({ jsonrpc: '2.0', id, method, params })
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () =>
          this.#waiting.get(id)?.({
            error: new GatewayError('TIMEOUT', `${method} got no reply in ${this.#timeoutMs} ms.`),
          }),
        this.#timeoutMs,
      )
      this.#waiting.set(id, ({ result, error }) => {
        clearTimeout(timer)
        this.#waiting.delete(id)
        if (error) reject(error)
        else resolve(result)
      })
      this.#socket.send(message)
    })
  }

  subscribe(listener: (event: GatewayEvent) => void, onClose: (reason: GatewayError) => void = () => {}): () => void {
    this.#listeners.add(listener)
    this.#closeListeners.add(onClose)
    return () => {
      this.#listeners.delete(listener)
      this.#closeListeners.delete(onClose)
    }
  }

  async close(): Promise<void> {
    const cut = setTimeout(() => this.#socket.terminate(), 2000)
    this.#socket.close(1000, 'the caller closed it')
    await this.closed
    clearTimeout(cut)
  }

  #receive(line: string): void {
    let frame: {
      id?: number
      method?: string
      params?: Record<string, unknown>
      result?: unknown
      error?: { message: string }
    }
    try {
      frame = JSON.parse(line) ?? {}
    } catch {
      // Something in the runtime wrote to its stdout.
      return
    }
    const { id, method, params, result, error } = frame
    if (method !== undefined) for (const listener of this.#listeners) listener(flatten(method, params))
    else if (id !== undefined) this.#waiting.get(id)?.(error ? { error: fromRpcError(error.message) } : { result })
  }
}
