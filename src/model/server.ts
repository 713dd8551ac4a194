import { type IncomingMessage, type ServerResponse, createServer } from 'node:http'
import { messageOf } from '../util/errors.ts'
import { listen, readBody, sendJson } from '../util/http.ts'
import type { ChatRequest } from './chat.ts'

/** A million-token prompt is about 4 MiB; the rest is for images. */
const REQUEST_LIMIT_MIB = 32

export interface ModelServer extends AsyncDisposable {
  /** Ends in `/v1`. */
  baseUrl: string
}

export interface ModelHandlers {
  chat(body: ChatRequest, response: ServerResponse, bearer?: string): Promise<void> | void
  modelNames(): string[]
}

export function sendModelError(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) response.destroy()
  else sendJson(response, status, { error: { message, type: 'invalid_request_error', code: status } })
}

/** The OpenAI-compatible face of every stand-in model, on loopback. */
export async function serveModel(handlers: ModelHandlers, port = 0): Promise<ModelServer> {
  const server = createServer((request, response) => {
    route(handlers, request, response).catch((error: unknown) => sendModelError(response, 400, messageOf(error)))
  })
  const listening = await listen(server, port)
  return { baseUrl: `http://127.0.0.1:${listening.port}/v1`, [Symbol.asyncDispose]: listening[Symbol.asyncDispose] }
}

async function route(handlers: ModelHandlers, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const endpoint = `${request.method} ${request.url?.split('?')[0]}`
  if (endpoint === 'GET /v1/models') {
    return sendJson(response, 200, {
      object: 'list',
      data: handlers.modelNames().map((id) => ({ id, object: 'model' })),
    })
  }
  if (endpoint !== 'POST /v1/chat/completions') {
    return sendModelError(
      response,
      404,
      `${endpoint} is not served here: only /v1/chat/completions and /v1/models are.`,
    )
  }
  const bytes = await readBody(request, REQUEST_LIMIT_MIB * 1024 * 1024)
  if (!bytes) {
    request.resume()
    return sendModelError(response, 413, `The request is over the limit of ${REQUEST_LIMIT_MIB} MiB.`)
  }
  const body = JSON.parse(bytes.toString())
  if (!Array.isArray(body?.messages)) return sendModelError(response, 400, 'The request has no list of messages.')
  await handlers.chat(body, response, request.headers.authorization?.replace(/^Bearer /i, ''))
}
