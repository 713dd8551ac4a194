import type { ChatRequest } from '../../model/chat.ts'
import { serveScript } from '../../model/scripted.ts'
import type { ModelServer } from '../../model/server.ts'

export const PROMPT = 'What is in this folder?'
/** A plugin may reword the prompt. */
export const PROMPT_TRACE: RegExp = /What is in|this folder\?/i
export const ANSWER = 'A project with a README.'

/** Calls that change nothing and leave no shell behind, for whichever of these a preset has. */
const HARMLESS: Record<string, object> = {
  glob: { pattern: '*.md' },
  run_code: { code: 'return 1', description: 'Count' },
}

export interface CheckModel extends ModelServer {
  requests: ChatRequest[]
  /** Tools to call in the next turn, with no arguments, in place of a harmless one. */
  nextCalls: string[]
}

/** A model that answers each prompt with one tool call, and then a sentence. */
export async function serveCheckModel(): Promise<CheckModel> {
  const requests: ChatRequest[] = []
  const nextCalls: string[] = []
  const server = await serveScript((request) => {
    requests.push(request)
    const { messages, tools = [] } = request
    const lastReply = messages.findLast(({ role }) => role === 'assistant')
    const offered = Object.keys(HARMLESS).find((name) => tools.some((tool) => tool.function.name === name))
    if (!offered || lastReply?.tool_calls?.length) return ANSWER
    if (nextCalls.length > 0) return { calls: nextCalls.splice(0).map((tool) => ({ tool })) }
    return {
      calls: [{ tool: offered, args: HARMLESS[offered] }],
    }
  })
  return { ...server, requests, nextCalls }
}

/** What a strict server refuses, and a lenient one lets through. */
export function requestFault({ messages, tools = [] }: ChatRequest): string | undefined {
  const badName = tools.map((tool) => tool.function.name).find((name) => !/^[\w-]{1,64}$/.test(name))
  if (badName) return `the tool name "${badName}", which is not 1 to 64 letters, digits, "_" and "-"`
  const badSchema = tools.find(
    ({ function: { parameters } }) =>
      parameters && Object.keys(parameters).length > 0 && Reflect.get(parameters, 'type') !== 'object',
  )
  if (badSchema) return `the tool "${badSchema.function.name}", whose parameters are no schema of the type object`
  let unanswered: string[] = []
  for (const message of messages) {
    if (message.role !== 'tool' && unanswered.length > 0) return 'a tool call with no result after it'
    if (message.role === 'tool' && !unanswered.includes(String(message.tool_call_id)))
      return 'a tool result with no call before it'
    unanswered = message.tool_calls?.map(({ id }) => id) ?? unanswered.filter((id) => id !== message.tool_call_id)
  }
  return undefined
}
