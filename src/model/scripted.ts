import type { ServerResponse } from 'node:http'
import { messageOf } from '../support/errors.ts'
import { sendJson } from '../support/http.ts'
import { type ChatRequest, textOf } from './chat.ts'
import { type ModelServer, sendModelError, serveModel } from './server.ts'

export const SCRIPTED_MODEL = 'scripted'

/** One reply of a stand-in model. A string is short for `{ text }`. */
export type ScriptedReply =
  | string
  | { text?: string; calls?: { tool: string; args?: unknown }[] }
  | { error: { status: number; message: string } }

export type Script = (request: ChatRequest) => ScriptedReply | Promise<ScriptedReply>

export function serveScript(script: Script = callOnRequest, port = 0): Promise<ModelServer> {
  return serveModel(
    {
      chat: async (request, response) => sendReply(await script(request), request, response),
      modelNames: () => [SCRIPTED_MODEL],
    },
    port,
  )
}

/** The built-in script: `call TOOL [JSON]` runs that tool, and the next reply repeats its result. */
export function callOnRequest({ messages, tools = [] }: ChatRequest): ScriptedReply {
  if (tools.length === 0) return 'Scripted session'
  // DSH follows a prompt or a result with messages of its own, so the last one is not it.
  const sinceReply = messages.slice(messages.findLastIndex((message) => message.role === 'assistant') + 1)
  const results = sinceReply.filter((message) => message.role === 'tool')
  if (results.length > 0) return `The tool returned:\n\n${results.map(textOf).join('\n\n')}`

  const commands = sinceReply.map(
    (message) => message.role === 'user' && /^call\s+(\S+)\s*(.*)$/s.exec(textOf(message).trim()),
  )
  const [, tool, json] = commands.findLast(Boolean) || []
  const names = tools.map((offered) => offered.function.name)
  const offer = `Tools: ${names.map((name) => `\`${name}\``).join(', ')}.`
  if (!tool)
    return `This is the scripted model, not a language model. Type \`call TOOL {"argument": "value"}\` to run a tool.\n\n${offer}`
  if (!names.includes(tool)) return `There is no tool \`${tool}\`.\n\n${offer}`
  try {
    return { calls: [{ tool, args: JSON.parse(json || '{}') }] }
  } catch (error) {
    return `The arguments are not JSON: ${messageOf(error)}`
  }
}

function sendReply(scripted: ScriptedReply, request: ChatRequest, response: ServerResponse): void {
  const reply = typeof scripted === 'string' ? { text: scripted } : scripted
  if ('error' in reply) return sendModelError(response, reply.error.status, reply.error.message)
  const calls = (reply.calls ?? []).map(({ tool, args = {} }, index) => ({
    index,
    id: `call_${request.messages.length}_${index}`,
    type: 'function',
    function: { name: tool, arguments: JSON.stringify(args) },
  }))
  const message = { role: 'assistant', content: reply.text ?? '', ...(calls.length > 0 ? { tool_calls: calls } : {}) }
  const finish_reason = calls.length > 0 ? 'tool_calls' : 'stop'
  const [prompt_tokens = 0, completion_tokens = 0] = [request, message].map((part) =>
    Math.ceil(JSON.stringify(part).length / 4),
  )
  const usage = { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens }
  const head = { id: 'scripted', created: 0, model: SCRIPTED_MODEL }
  if (!request.stream) {
    return sendJson(response, 200, {
      ...head,
      object: 'chat.completion',
      choices: [{ index: 0, message, finish_reason }],
      usage,
    })
  }
  const words = message.content.match(/\S+\s*|\s+/g) ?? []
  const deltas = [
    { role: 'assistant' },
    ...words.map((content) => ({ content })),
    ...calls.map((call) => ({ tool_calls: [call] })),
  ]
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const chunk of chunks)
    response.write(`data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk })}\n\n`)
  response.end('data: [DONE]\n\n')
}
