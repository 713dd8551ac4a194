import type { ChatRequest } from '../../model/chat.ts'
import { serveScript } from '../../model/scripted.ts'
import type { ModelServer } from '../../model/server.ts'
import { ANSWER } from '../../rules/running/turns/script.ts'

/** Calls that change nothing and leave no shell behind, for whichever of these a preset has. */
const HARMLESS: Record<string, object> = {
  glob: { pattern: '*.md' },
  // No `return`: newer hosts run it as a script.
  run_code: { code: '1', description: 'Count' },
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
