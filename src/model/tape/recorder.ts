import type { IncomingMessage, ServerResponse } from 'node:http'
import { text as readAll } from 'node:stream/consumers'
import { createParser } from 'eventsource-parser'
import { isRecord } from '../../util/canonical.ts'
import { type DevError, unlessBroken } from '../../util/errors.ts'
import { type ChatRequest, isRouteRequest } from '../chat.ts'
import { cutPromptError } from '../cut-prompt.ts'
import { type Dialect, VLLM_DIALECT } from '../dialect.ts'
import { type Endpoint, serverRoot } from '../endpoint.ts'
import { causeOf, requestModel } from '../request.ts'
import { isBusyAnswer, retryWhileBusy } from '../retry.ts'
import { sendModelError } from '../server.ts'
import { DEFAULT_WINDOW } from '../settings.ts'
import { addChunk } from './chunks.ts'
import type { Exchange } from './file.ts'
import { type MaskRules, normalize } from './normalize.ts'
import type { Reply } from './reply.ts'

/** The real server, and how a request must be changed for it. A tape holds the request as it came. */
export interface Upstream extends Endpoint {
  dialect?: Dialect | undefined
  /** Its name for a model, by the name in the request. */
  names?: Record<string, string> | undefined
  /** The window that the client assumes. */
  contextWindow?: number | undefined
}

/** Passes requests on to a real model, and keeps what was said. */
export class Recorder {
  /** In the order in which the requests came. */
  readonly exchanges: Exchange[] = []
  /** Why this recording must not replace a tape. */
  readonly failures: string[] = []
  /** Errors of the server itself, such as a 500. A recording with one must not replace a tape either. */
  readonly serverFaults: string[] = []
  /** Set once the server has dropped part of a prompt. It is among the failures too. */
  cutPrompt: DevError | undefined
  /** How long it has waited, or is about to, because the server was busy. */
  waitedMs = 0
  #hasGivenUp = false
  readonly #open = new Set<Promise<void>>()
  readonly #upstream: Upstream
  readonly #rules: MaskRules

  constructor(upstream: Upstream, rules: MaskRules) {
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
        this.#noteCutPrompt(body, reply)
      })
      .catch((error: unknown) => {
        const failure = `${this.#upstream.baseUrl} failed: ${causeOf(error)}`
        this.failures.push(failure)
        sendModelError(response, 404, failure)
      })
      .finally(() => this.#open.delete(work))
    this.#open.add(work)
    return work
  }

  #noteCutPrompt(body: ChatRequest, { usage }: Reply): void {
    if (this.cutPrompt) return
    this.cutPrompt = cutPromptError(body, usage, this.#upstream.contextWindow ?? DEFAULT_WINDOW)
    if (this.cutPrompt) this.failures.push(`${this.cutPrompt.message} ${this.cutPrompt.nextStep}`)
  }

  async #relay(body: ChatRequest, response: ServerResponse, key: string | undefined): Promise<Reply> {
    const reply: Reply = {}
    const hangUp = new AbortController()
    response.on('close', () => {
      if (!response.writableEnded) hangUp.abort()
    })
    try {
      const answer = await this.#ask(body, key, hangUp.signal)
      if (isRouteRequest(body)) await relayRouteReply(answer, response, reply)
      else await relayChatReply(answer, response, reply)
      return reply
    } catch (error) {
      if (!hangUp.signal.aborted) throw error
      // A client may leave as soon as it has read the last event.
      return isFinished(reply) ? reply : { ...reply, cancelled: true }
    }
  }

  /** The client never sees that the server was busy, so its requests are the same as in a replay. */
  async #ask(request: ChatRequest, apiKey: string | undefined, signal: AbortSignal): Promise<IncomingMessage> {
    const { baseUrl, dialect = VLLM_DIALECT, names = {} } = this.#upstream
    const route = isRouteRequest(request) ? request.route : '/v1/chat/completions'
    const url = route.startsWith('/v1/') ? baseUrl + route.slice('/v1'.length) : serverRoot(baseUrl) + route
    const posted = isRouteRequest(request) ? request.body : await dialect.translate(request)
    const isRenamed = isRecord(posted) && Object.hasOwn(names, request.model)
    const body = isRenamed ? { ...posted, model: names[request.model] } : posted
    const send = (): Promise<IncomingMessage> => requestModel(url, { apiKey, body, signal })
    let wasBusy = false
    const onWait = (ms: number): void => {
      this.waitedMs += ms
      wasBusy = true
    }
    // DSH tries a failed request five more times, and each would wait in full again.
    const answer = await (this.#hasGivenUp ? send() : retryWhileBusy(send, signal, onWait)).catch((error: unknown) => {
      if (wasBusy && signal.aborted) this.serverFaults.push(`${baseUrl} was still busy when its client stopped waiting`)
      throw error
    })
    this.#hasGivenUp = isBusyAnswer(answer)
    return answer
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
  if (status !== 200) Object.assign(reply, { status, body: unlessBroken(() => JSON.parse(text)) ?? text })
  else if (!isStream) addChunk(reply, JSON.parse(text))
  if (status === 200 && !isFinished(reply)) throw new Error('its reply ended half-way')
  response.end()
}
