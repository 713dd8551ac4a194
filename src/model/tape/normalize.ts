import { isContextFromHost, valuesInPrompt } from '../../host/adapter/prompt.ts'
import { digest } from '../../util/files.ts'
import { type ChatRequest, textOf } from '../chat.ts'
import { type KnownValues, Masking, type Patterns } from './mask.ts'

export interface MaskRules {
  /** Read at each request: a host's port is known only once it is up. */
  known: KnownValues
  patterns: Patterns
}

export interface Normalized {
  request: ChatRequest
  masking: Masking
}

export function normalize(body: ChatRequest, rules: MaskRules, bearer?: string): Normalized {
  // The model does not read the stream options, and DSH derives the output limit from the prompt's length.
  const { stream: _stream, stream_options: _options, max_tokens: _cap, max_completion_tokens: _newCap, ...read } = body
  const contexts = body.messages.filter((message) => isContextFromHost(message.role, textOf(message)))
  const fromPrompt = valuesInPrompt(contexts.map(textOf).join('\n'))
  const key: KnownValues = bearer && bearer.length >= 6 ? { 'secret.bearer': bearer } : {}
  // A subagent may work in another folder than the session that the test knows of.
  const known = { ...fromPrompt, ...rules.known, ...key }
  const masking = new Masking(known, rules.patterns)
  const rulesText = JSON.stringify([known, rules.patterns])
  const request = inParts(read as ChatRequest, (part) =>
    part === read.tools || part === read.messages[0] ? maskLarge(part, masking, rulesText) : masking.request(part),
  )
  return { request, masking }
}

/** Normalizes a request from a tape. Exchanges share their prompt, tools and history, so `done` caches each part. */
export function normalizeStored(request: ChatRequest, masking: Masking, done: Map<unknown, unknown>): ChatRequest {
  return inParts(request, (part) => {
    if (done.has(part)) return done.get(part) as typeof part
    const masked = masking.storedRequest(part)
    if (isSameInAnyRequest(masked)) done.set(part, masked)
    return masked
  })
}

const digests = new WeakMap<object, string>()

/** Equal for two normalized requests exactly when the model would read the same thing. */
export function keyOf({ messages, tools, ...settings }: ChatRequest): string {
  const parts = [tools, ...messages].map((part) => {
    if (typeof part !== 'object' || part === null) return [typeof part, part]
    if (!digests.has(part)) digests.set(part, digest(JSON.stringify(part)))
    return digests.get(part)
  })
  return digest(JSON.stringify([settings, parts]))
}

function inParts(request: ChatRequest, mask: <Part>(part: Part) => Part): ChatRequest {
  const masked = mask({ ...request, messages: [], tools: request.tools && [] } as ChatRequest)
  masked.messages = request.messages.map((message) => mask(message))
  if (request.tools) masked.tools = mask(request.tools)
  return masked
}

/** A numbered placeholder depends on the rest of its request. */
function isSameInAnyRequest(masked: unknown): boolean {
  return !/:\d+⟧/.test(JSON.stringify(masked))
}

let recentlyMasked: { rules: string; part: unknown; masked: unknown }[] = []

/** Masks with a small cache: the tools and the prompt are most of a request, and seldom change between requests. */
function maskLarge<Part>(part: Part, masking: Masking, rules: string): Part {
  const same = recentlyMasked.find((one) => one.rules === rules && isSameJson(one.part, part))
  if (same) return same.masked as Part
  const masked = masking.request(part)
  if (isSameInAnyRequest(masked)) recentlyMasked = [{ rules, part, masked }, ...recentlyMasked.slice(0, 3)]
  return masked
}

/** Several times as quick as comparing their texts, or as Node's own comparison. */
function isSameJson(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b
  const keys = Object.keys(a)
  if (Array.isArray(a) !== Array.isArray(b) || keys.length !== Object.keys(b).length) return false
  return keys.every((key) => isSameJson(a[key as keyof object], b[key as keyof object]))
}
