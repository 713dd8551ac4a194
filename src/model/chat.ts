export interface ToolCall {
  id: string
  type: 'function'
  function: { name: string; arguments: string }
}

export interface ChatMessage {
  role: string
  content?: string | { type: string; text?: string }[] | null
  tool_calls?: ToolCall[]
  [key: string]: unknown
}

/** The body of an OpenAI-compatible chat completion request. */
export interface ChatRequest {
  model: string
  messages: ChatMessage[]
  tools?: { function: { name: string; description?: string; parameters?: unknown } }[]
  stream?: boolean
  [key: string]: unknown
}

export function textOf({ content }: ChatMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '')
}
