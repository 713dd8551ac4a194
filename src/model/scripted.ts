import type { ServerResponse } from 'node:http'
import { messageOf } from '../util/errors.ts'
import { type ChatRequest, textOf } from './chat.ts'
import { leastTokens } from './cut-prompt.ts'
import { type ModelServer, sendModelError, serveModel } from './server.ts'
import { sendReply } from './tape/reply.ts'

export const SCRIPTED_MODEL = 'scripted'

/** One reply of a stand-in model. A string is short for `{ text }`. */
export type ScriptedReply =
  | string
  | { text?: string; calls?: { tool: string; args?: unknown }[] }
  | { error: { status: number; message: string } }

export type Script = (request: ChatRequest) => ScriptedReply | Promise<ScriptedReply>

export function serveScript(
  script: Script = callOnRequest,
  port = 0,
  model: string = SCRIPTED_MODEL,
): Promise<ModelServer> {
  return serveModel(
    {
      chat: (request, response) => answerFromScript(script, request, response, model),
      modelNames: () => [model],
    },
    port,
  )
}

/** The built-in script: `call TOOL [JSON]` runs that tool, and the next reply repeats its result. */
export function callOnRequest({ messages, tools = [] }: ChatRequest): ScriptedReply {
  if (tools.length === 0) return 'Scripted session'
  // DSH adds messages of its own after a prompt or a result, so the last message may be neither.
  const sinceReply = messages.slice(messages.findLastIndex((message) => message.role === 'assistant') + 1)
  const results = sinceReply.filter((message) => message.role === 'tool')
  // A turn that was stopped leaves a result with no reply, and then the next prompt.
  const commands = sinceReply
    .slice(sinceReply.findLastIndex((message) => message.role === 'tool') + 1)
    .map((message) => message.role === 'user' && /^call\s+(\S+)\s*(.*)$/s.exec(textOf(message).trim()))
  const [, tool, json] = commands.findLast(Boolean) || []
  if (!tool && results.length > 0) return `The tool returned:\n\n${results.map(textOf).join('\n\n')}`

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

export async function answerFromScript(
  script: Script,
  request: ChatRequest,
  response: ServerResponse,
  model: string = SCRIPTED_MODEL,
): Promise<void> {
  const scripted = await script(request)
  const reply = typeof scripted === 'string' ? { text: scripted } : scripted
  if ('error' in reply) return sendModelError(response, reply.error.status, reply.error.message)
  const calls = (reply.calls ?? []).map(({ tool, args = {} }, index) => ({
    id: `call_${request.messages.length}_${index}`,
    type: 'function',
    function: { name: tool, arguments: JSON.stringify(args) },
  }))
  const message = { role: 'assistant', content: reply.text ?? '', ...(calls.length > 0 ? { tool_calls: calls } : {}) }
  const promptTokens = Math.max(Math.ceil(JSON.stringify(request).length / 4), leastTokens(request))
  const completionTokens = Math.ceil(JSON.stringify(message).length / 4)
  const usage = {
    prompt_tokens: promptTokens,
    completion_tokens: completionTokens,
    total_tokens: promptTokens + completionTokens,
  }
  const choices = [{ message, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }]
  sendReply({ model, choices, usage }, request.stream === true, response)
}
