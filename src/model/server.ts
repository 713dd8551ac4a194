import { type IncomingMessage, type ServerResponse, createServer } from 'node:http'
import { messageOf, unlessBroken } from '../util/errors.ts'
import { listen, readBody, sendJson } from '../util/http.ts'
import { type ChatRequest, routeRequest } from './chat.ts'

/** A million-token prompt is about 4 MiB; the rest is for images. */
const REQUEST_LIMIT_MIB = 32

export interface ModelServer extends AsyncDisposable {
  /** Ends in `/v1`. */
  baseUrl: string
}

export interface ModelHandlers {
  chat(body: ChatRequest, response: ServerResponse, bearer?: string): Promise<void> | void
  modelNames(): string[]
  /**
   * Called for a request that a tape cannot hold. If it is set, `chat` also gets JSON that is posted to other routes.
   */
  onRefused?(message: string): void
}

export function sendModelError(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) response.destroy()
  else sendJson(response, status, { error: { message, type: 'invalid_request_error', code: status } })
}

/** An OpenAI-compatible server on loopback, which the scripted model, the recorder and the player all use. */
export async function serveModel(handlers: ModelHandlers, port = 0): Promise<ModelServer> {
  const server = createServer((request, response) => {
    route(handlers, request, response).catch((error: unknown) => sendModelError(response, 400, messageOf(error)))
  })
  const listening = await listen(server, port)
  return { baseUrl: `http://127.0.0.1:${listening.port}/v1`, [Symbol.asyncDispose]: listening[Symbol.asyncDispose] }
}

async function route(handlers: ModelHandlers, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const path = request.url?.split('?')[0] ?? ''
  const endpoint = `${request.method} ${path}`
  if (endpoint === 'GET /v1/models') {
    return sendJson(response, 200, {
      object: 'list',
      data: handlers.modelNames().map((id) => ({ id, object: 'model' })),
    })
  }
  const isChat = path === '/v1/chat/completions'
  const refuse = (why: string): void => {
    handlers.onRefused?.(`${endpoint} ${why}.`)
    request.resume()
    sendModelError(response, 404, `${endpoint} ${why}.`)
  }
  if (!isChat && !handlers.onRefused) return refuse('is not served here: only /v1/chat/completions and /v1/models are')
  if (request.method !== 'POST') return refuse('cannot go on a tape, which holds only what is posted')
  const bytes = await readBody(request, REQUEST_LIMIT_MIB * 1024 * 1024)
  if (!bytes) {
    request.resume()
    return sendModelError(response, 413, `The request is over the limit of ${REQUEST_LIMIT_MIB} MiB.`)
  }
  const bearer = request.headers.authorization?.replace(/^Bearer /i, '')
  if (!isChat) {
    const posted = unlessBroken(() => JSON.parse(bytes.toString()))
    if (posted === undefined) return refuse('cannot go on a tape: its body is not JSON')
    if (posted?.stream) return refuse('cannot go on a tape with "stream": only chat completions can')
    return handlers.chat(routeRequest(request.url ?? '', posted), response, bearer)
  }
  const body = JSON.parse(bytes.toString())
  if (!Array.isArray(body?.messages)) return sendModelError(response, 400, 'The request has no list of messages.')
  await handlers.chat(body, response, bearer)
}
