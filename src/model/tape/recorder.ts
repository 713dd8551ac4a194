import { once } from 'node:events'
import { type IncomingMessage, type ServerResponse, request as httpRequest } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { text as readAll } from 'node:stream/consumers'
import { createParser } from 'eventsource-parser'
import { codeOf, messageOf } from '../../util/errors.ts'
import { type ChatRequest, isRouteRequest } from '../chat.ts'
import type { Endpoint } from '../endpoint.ts'
import { sendModelError } from '../server.ts'
import type { Exchange } from './file.ts'
import { type MaskRules, normalize } from './normalize.ts'
import { type Reply, addChunk } from './reply.ts'

/** Passes requests on to a real model, and keeps what was said. */
export class Recorder {
  /** In the order in which the requests came. */
  readonly exchanges: Exchange[] = []
  /** Why this recording must not replace a tape. */
  readonly failures: string[] = []
  /** Errors of the server itself, such as a 500. A recording with one must not replace a tape either. */
  readonly serverFaults: string[] = []
  readonly #open = new Set<Promise<void>>()
  readonly #upstream: Endpoint
  readonly #rules: MaskRules

  constructor(upstream: Endpoint, rules: MaskRules) {
    this.#upstream = upstream
    this.#rules = rules
  }

  /** What the server called the model that answered. */
  get modelName(): string | undefined {
    return this.exchanges.find(({ reply }) => reply.model)?.reply.model ?? this.exchanges[0]?.request.model
  }

  get isBusy(): boolean {
    return this.#open.size > 0
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.all(this.#open)
  }

  answer(body: ChatRequest, response: ServerResponse, bearer?: string): Promise<void> {
    const key = this.#upstream.apiKey ?? bearer
    const { request, masking } = normalize(body, this.#rules, key)
    const exchange: Exchange = { request, reply: {} }
    this.exchanges.push(exchange)
    const work = this.#relay(body, response, key)
      .then((reply) => {
        exchange.reply = masking.reply(reply)
        const fault = serversFault(exchange.reply)
        if (fault) this.serverFaults.push(`${this.#upstream.baseUrl} ${fault}`)
      })
      .catch((error: unknown) => {
        const failure = `${this.#upstream.baseUrl} failed: ${codeOf(error) ?? messageOf(error)}`
        this.failures.push(failure)
        sendModelError(response, 404, failure)
      })
      .finally(() => this.#open.delete(work))
    this.#open.add(work)
    return work
  }

  /** Node's own client, because fetch would give up on a model that is silent for five minutes. */
  async #relay(body: ChatRequest, response: ServerResponse, key: string | undefined): Promise<Reply> {
    const { baseUrl } = this.#upstream
    const route = isRouteRequest(body) ? body.route : '/v1/chat/completions'
    const url = route.startsWith('/v1/') ? baseUrl + route.slice('/v1'.length) : baseUrl.replace(/\/v1$/, '') + route
    const headers = { 'content-type': 'application/json', ...(key ? { authorization: `Bearer ${key}` } : {}) }
    const send = url.startsWith('https:') ? httpsRequest : httpRequest
    const outgoing = send(url, { method: 'POST', headers, agent: false })
    const reply: Reply = {}
    let hasHungUp = false
    response.on('close', () => {
      hasHungUp = !response.writableEnded
      if (hasHungUp) outgoing.destroy()
    })
    try {
      outgoing.end(JSON.stringify(isRouteRequest(body) ? body.body : body))
      const [answer] = await once(outgoing, 'response')
      outgoing.on('error', () => {})
      if (isRouteRequest(body)) await relayRouteReply(answer, response, reply)
      else await relayChatReply(answer, response, reply)
      return reply
    } catch (error) {
      if (!hasHungUp) throw error
      // A client may leave as soon as it has read the last event.
      return isFinished(reply) ? reply : { ...reply, cancelled: true }
    }
  }
}

/** These statuses depend only on the request, as for a prompt that is too long, so they belong on a tape. */
const REPEATABLE_STATUSES = [200, 400, 413, 422]

function serversFault({ status = 200, body, error }: Reply): string | undefined {
  const said = JSON.stringify(error ?? body)?.slice(0, 200)
  if (!REPEATABLE_STATUSES.includes(status)) return `answered ${status}: ${said}`
  return error === undefined ? undefined : `failed in the middle of a reply: ${said}`
}

async function relayRouteReply(answer: IncomingMessage, response: ServerResponse, reply: Reply): Promise<void> {
  const text = await readAll(answer)
  const { statusCode: status = 502, headers } = answer
  const isJson = headers['content-type']?.includes('json')
  if (status === 200 && !isJson) throw new Error(`a tape cannot hold its reply of the type ${headers['content-type']}`)
  Object.assign(reply, { status, body: isJson ? JSON.parse(text) : text })
  response.writeHead(status, { 'content-type': headers['content-type'] ?? 'text/plain' }).end(text)
}

function isFinished({ choices, error }: Reply): boolean {
  return error !== undefined || (choices?.every((choice) => choice.finish_reason) ?? false)
}

async function relayChatReply(answer: IncomingMessage, response: ServerResponse, reply: Reply): Promise<void> {
  const { statusCode: status = 502, headers } = answer
  const type = headers['content-type'] ?? 'application/json'
  const isStream = status === 200 && type.includes('text/event-stream')
  const parser = createParser({
    onEvent({ data }) {
      if (data !== '[DONE]') addChunk(reply, JSON.parse(data))
    },
  })
  let text = ''
  response.writeHead(status, { 'content-type': type }).flushHeaders()
  for await (const piece of answer.setEncoding('utf8')) {
    response.write(piece)
    if (isStream) parser.feed(piece)
    else text += piece
  }
  if (status !== 200) Object.assign(reply, { status, body: type.includes('json') ? JSON.parse(text) : text })
  else if (!isStream) addChunk(reply, JSON.parse(text))
  if (status === 200 && !isFinished(reply)) throw new Error('its reply ended half-way')
  response.end()
}
