import { valuesInPrompt } from '../../host/prompt.ts'
import { type ChatRequest, textOf } from '../chat.ts'
import { type KnownValues, Masking, type Patterns } from './mask.ts'

export interface MaskRules {
  /** Read at each request: a host's port is known only once it is up. */
  known: KnownValues
  patterns: Patterns
}

export interface Normalized {
  request: ChatRequest
  /** Equal for two requests exactly when the model would read the same thing. */
  key: string
  masking: Masking
}

export function normalize(body: ChatRequest, rules: MaskRules, bearer?: string): Normalized {
  // How the reply travels is not read by the model, and DSH works the output cap out from the prompt's length.
  const { stream: _stream, stream_options: _options, max_tokens: _cap, max_completion_tokens: _newCap, ...read } = body
  const [first] = body.messages
  const fromPrompt = first?.role === 'system' || first?.role === 'developer' ? valuesInPrompt(textOf(first)) : {}
  const key: KnownValues = bearer && bearer.length >= 6 ? { 'secret.bearer': bearer } : {}
  // A subagent may work in another folder than the session that the test knows of.
  const known = { ...fromPrompt, ...rules.known, ...key }
  const masking = new Masking(known, rules.patterns)
  const request = masking.request({ ...read, tools: read.tools && [] } as ChatRequest)
  if (read.tools) request.tools = maskTools(read.tools, masking, { known, patterns: rules.patterns })
  return { request, key: JSON.stringify(request), masking }
}

type Tools = NonNullable<ChatRequest['tools']>

let lastTools: { input: string; masked: Tools } | undefined

/** The tools are most of a request, and most often those of the one before. */
function maskTools(tools: Tools, masking: Masking, rules: MaskRules): Tools {
  const input = JSON.stringify([rules, tools])
  if (lastTools?.input === input) return lastTools.masked
  const masked = masking.request(tools)
  // A numbered placeholder depends on the rest of its request.
  if (!/:\d+⟧/.test(JSON.stringify(masked))) lastTools = { input, masked }
  return masked
}
