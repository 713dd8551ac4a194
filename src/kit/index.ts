// For plugins' own host code. `dsh-dev build` inlines it, so it may import only Node's own modules.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'

/** Answers one call from the page. What it throws reaches the page as `error.message`. */
export type ChannelHandler = (endpoint: string, payload: unknown, signal: AbortSignal) => unknown

type Answer =
  | { ok: true; value: unknown }
  | { ok: false; error: { code: 'internal'; message: string; details: object } }

/** The parts of a context that are used here, as any host has them. */
interface WebContext {
  effect(start: () => () => void): unknown
  webServer: { register(route: object): () => void }
  connection: {
    rpc: { handle(channel: string, handler: ChannelHandler, options: object): unknown }
    requestRejection?(request: IncomingMessage): number | undefined
  }
}

/**
 * Serves `ctx.connection.rpc.call(channel, endpoint, payload)` to the plugin's own page, and to nobody else, on every
 * host. The context must inject `connection` and `webServer`. On newer hosts `connection.rpc.handle` throws.
 */
export function serveChannel(context: object, channel: string, handler: ChannelHandler): void {
  const ctx = context as WebContext
  const answer = async (...call: Parameters<ChannelHandler>): Promise<Answer> => {
    try {
      return { ok: true, value: await handler(...call) }
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error)
      return { ok: false, error: { code: 'internal', message, details: {} } }
    }
  }
  if (!ctx.connection.requestRejection) {
    ctx.connection.rpc.handle(channel, answer, { authority: 'trusted-host' })
    return
  }

  const serve = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    const isCall = request.method === 'POST' && request.headers['content-type']?.startsWith('application/json')
    const refusal = ctx.connection.requestRejection?.(request) ?? (isCall ? undefined : 404)
    if (refusal) return response.writeHead(refusal).end()
    const call = (await json(request).catch(() => undefined)) as Record<string, unknown> | undefined
    if (typeof call?.method !== 'string') return response.writeHead(400).end()
    const gone = new AbortController()
    response.on('close', () => {
      if (!response.writableEnded) gone.abort()
    })
    const result = await answer(call.method, call.payload, gone.signal)
    const body = JSON.stringify({ type: 'server-response', rpcId: call.rpcId, result })
    return response.writeHead(200, { 'content-type': 'application/json' }).end(body)
  }
  ctx.effect(() => ctx.webServer.register({ kind: 'prefix', path: channel, handler: serve }))
}
