import type { ServerResponse } from 'node:http'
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
  const calls = Array.isArray(tool_calls) ? tool_calls.map((call, index) => ({ tool_calls: [{ ...call, index }] })) : []
  return [rest, ...(content ? [{ content }] : []), ...calls]
}
