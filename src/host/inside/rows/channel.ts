// Inlined in published plugins, which outlive the hosts that they were built for. It may import only Node's own modules.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'

/** Answers one call from the page. What it throws reaches the page as `error.message`. */
export type ChannelHandler = (endpoint: string, payload: unknown, signal: AbortSignal) => unknown

type Answer =
  | { ok: true; value: unknown }
  | { ok: false; error: { code: 'internal'; message: string; details: object } }

/** A caller that the host has signed in. */
interface Peer {
  principal?: { kind: string }
}

interface Admission {
  peer?: Peer
  rejection?: number
}

/** Each host has some of these. */
interface Connection {
  rpc?: { handle?(channel: string, handler: ChannelHandler, options: object): unknown }
  requestRejection?(request: IncomingMessage): number | undefined
  admit?(request: IncomingMessage): Admission
}

interface WebContext {
  effect(start: () => () => void): unknown
  webServer: { register(route: object): () => void }
  connection: Connection
}

/**
 * Serves `ctx.connection.rpc.call(channel, endpoint, payload)` to the plugin's own page, and to nobody else, on every
 * host. The context must inject `connection` and `webServer`. On some hosts `connection.rpc.handle` throws.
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
  // Only hosts from before DSH had a sign-in take this third argument. They check where a request comes from.
  const { rpc } = ctx.connection
  if (rpc?.handle?.length === 3) {
    rpc.handle(channel, answer, { authority: 'trusted-host' })
    return
  }

  const serve = async (request: IncomingMessage, response: ServerResponse, peer?: Peer): Promise<unknown> => {
    const isCall = request.method === 'POST' && request.headers['content-type']?.startsWith('application/json')
    const refusal = refusalOf(ctx.connection, request, peer) ?? (isCall ? undefined : 404)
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

/** The status that turns a request away. It is let in only if the host says so: a host that cannot be asked refuses all. */
function refusalOf(connection: Connection, request: IncomingMessage, fromServer: Peer | undefined): number | undefined {
  if (!fromServer && !connection.admit && connection.requestRejection) return connection.requestRejection(request)
  // A server that passes the peer has signed it in. There, `admit` needs a service that the plugin has not injected.
  const { peer, rejection }: Admission = fromServer ? { peer: fromServer } : (connection.admit?.(request) ?? {})
  if (!peer) return rejection ?? 401
  // Newer hosts also sign in the guests of a shared session.
  return peer.principal?.kind === 'owner' ? undefined : 403
}
