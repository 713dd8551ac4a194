import type { ServerResponse } from 'node:http'
import { isRecord } from '../../util/canonical.ts'
import { sendJson } from '../../util/http.ts'

export interface Choice {
  message: Record<string, unknown>
  finish_reason?: string | null | undefined
}

/** A model's answer, whole. Chunk boundaries are not kept: they differ by run, and cut values in two. */
export interface Reply {
  /** Absent for a chat's 200. */
  status?: number | undefined
  /** The body of an error, or of another route's reply. */
  body?: unknown
  model?: string | undefined
  choices?: Choice[] | undefined
  usage?: unknown
  /** An error that came in mid-stream. */
  error?: unknown
  /** The caller hung up before the end, as when a user stops a turn. */
  cancelled?: true | undefined
}

interface Completion {
  model?: string
  choices?: { index?: number; delta?: object; message?: object; finish_reason?: string | null }[]
  usage?: unknown
  error?: unknown
}

/** Adds a streamed chunk, or a whole completion, to `reply`. */
export function addChunk(reply: Reply, { model, choices = [], usage, error }: Completion): void {
  reply.model ??= model
  reply.usage = usage ?? reply.usage
  reply.error ??= error
  for (const { index = 0, delta, message, finish_reason } of choices) {
    reply.choices ??= []
    reply.choices[index] ??= { message: {} }
    const choice = reply.choices[index]
    append(choice.message, delta ?? message ?? {})
    choice.finish_reason = finish_reason ?? choice.finish_reason
  }
}

/** Servers repeat these in every chunk; other strings come in pieces. */
const REPEATED_KEYS = new Set(['role', 'id', 'type'])

function append(into: Record<string, unknown>, delta: object): void {
  for (const [key, value] of Object.entries(delta)) {
    const had = into[key]
    if (value === null || key === 'index' || key === '__proto__') continue
    if (typeof value === 'string') {
      into[key] = REPEATED_KEYS.has(key) ? had || value : `${had ?? ''}${value}`
    } else if (isRecord(value)) {
      into[key] ??= {}
      append(into[key] as Record<string, unknown>, value)
    } else if (!Array.isArray(value)) {
      into[key] = value
    } else if (value.length > 0) {
      into[key] ??= []
      appendItems(into[key] as unknown[], value)
    }
  }
}

function appendItems(items: unknown[], deltas: unknown[]): void {
  for (const delta of deltas) {
    if (isRecord(delta)) {
      const index = typeof delta.index === 'number' ? delta.index : items.length
      items[index] ??= {}
      append(items[index] as Record<string, unknown>, delta)
    } else {
      items.push(delta)
    }
  }
}

/** Sends `reply` as a stream or as one body, whichever was asked for. */
export function sendReply(reply: Reply, isStreamed: boolean, response: ServerResponse): void {
  const { status, body, model, choices = [], usage, error, cancelled } = reply
  if (status && typeof body === 'string') {
    response.writeHead(status, { 'content-type': 'text/plain' }).end(body)
    return
  }
  if (status) return sendJson(response, status, body)
  const head = { id: 'chatcmpl-dsh-dev', created: 0, model }
  if (!isStreamed) {
    const whole = choices.map((choice, index) => ({ index, ...choice, message: { content: null, ...choice.message } }))
    if (!cancelled) sendJson(response, 200, { ...head, object: 'chat.completion', choices: whole, usage, error })
    return
  }
  const chunks: object[] = choices.flatMap(({ message, finish_reason }, index) => [
    ...deltasOf(message).map((delta) => ({ choices: [{ index, delta, finish_reason: null }] })),
    ...(finish_reason ? [{ choices: [{ index, delta: {}, finish_reason }] }] : []),
  ])
  if (usage) chunks.push({ choices: [], usage })
  if (error) chunks.push({ error })
  const events = chunks.map(
    (chunk) => `data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk })}\n\n`,
  )
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  // A reply that was cancelled stays open, until the client cancels it again.
  if (cancelled) response.write(`${events.join('')}: waiting\n\n`)
  else response.end(`${events.join('')}data: [DONE]\n\n`)
}

/** Reasoning, text, then tool calls: the order in which a model produces them. */
function deltasOf({ content, tool_calls, ...rest }: Record<string, unknown>): object[] {
  const calls = Array.isArray(tool_calls) ? tool_calls.map((call, index) => ({ tool_calls: [{ index, ...call }] })) : []
  return [rest, ...(content ? [{ content }] : []), ...calls]
}
