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
  tools?: { type?: string; function: { name: string; description?: string; parameters?: unknown } }[]
  stream?: boolean
  [key: string]: unknown
}

export function textOf({ content }: ChatMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '')
}

/** What was posted to another route of the model server, such as `/v1/systemone`. It goes through a tape as a chat does. */
export interface RouteRequest extends ChatRequest {
  route: string
  body: unknown
}

export function routeRequest(route: string, body: unknown): RouteRequest {
  return { model: String((body as { model?: unknown } | null)?.model ?? ''), messages: [], route, body }
}

export function isRouteRequest(request: ChatRequest): request is RouteRequest {
  return request.messages.length === 0 && typeof request.route === 'string'
}
