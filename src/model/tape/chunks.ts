import { isRecord } from '../../util/canonical.ts'
import type { Reply } from './reply.ts'

type Fields = Record<string, unknown>

interface Completion {
  model?: string
  choices?:
    | { index?: number; delta?: Fields; message?: Fields; finish_reason?: string | null; usage?: unknown }[]
    | null
  usage?: unknown
  error?: unknown
}

/**
 * Adds a streamed chunk, or a whole completion, to `reply`. DSH sends a reply back in its next request, so it must make
 * the same message of the joined reply as it made of the chunks.
 */
export function addChunk(reply: Reply, { model, choices, usage, error }: Completion): void {
  reply.model ||= model
  // Moonshot puts it in the choice.
  reply.usage = usage ?? choices?.[0]?.usage ?? reply.usage
  reply.error ??= error ?? undefined
  for (const { index = 0, delta, message, finish_reason } of choices ?? []) {
    reply.choices ??= []
    reply.choices[index] ??= { message: {} }
    const choice = reply.choices[index]
    if (delta) append(choice.message, delta)
    else Object.assign(choice.message, withoutBlanks(message ?? {}))
    choice.finish_reason = finish_reason || choice.finish_reason
  }
}

function withoutBlanks(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key, value]) => !isBlank(key, value)))
}

function isBlank(key: string, value: unknown): boolean {
  return value === null || key === '__proto__' || (Array.isArray(value) && value.length === 0)
}

/** These name something, and a server may repeat them in every chunk. Other strings come in pieces. */
const LABELS = new Set(['role', 'id', 'type', 'name', 'channel', 'format'])

function append(into: Fields, delta: Fields): void {
  for (const [key, value] of Object.entries(withoutBlanks(delta))) {
    const had = into[key]
    if (typeof value === 'string') {
      into[key] = LABELS.has(key) ? had || value : `${had ?? ''}${value}`
    } else if (isRecord(value)) {
      into[key] = isRecord(had) ? had : {}
      append(into[key] as Fields, value)
    } else if (Array.isArray(value)) {
      const items = Array.isArray(had) ? had : []
      for (const item of value) addItem(key, items, item)
      into[key] = items
    } else {
      into[key] = value
    }
  }
}

function addItem(key: string, items: unknown[], item: unknown): void {
  if (key === 'tool_calls' && isRecord(item)) addToolCall(items as Fields[], item)
  else if (key === 'reasoning_details' && isRecord(item)) addReasoningDetail(items as Fields[], item)
  else items.push(item)
}

/** An index need not start at 0, and some servers give only the id. */
function addToolCall(calls: Fields[], piece: Fields): void {
  const { index, id } = piece
  const begun =
    calls.find((call) => typeof index === 'number' && call.index === index) ??
    calls.find((call) => Boolean(id) && call.id === id)
  const call = begun ?? {}
  if (!begun) calls.push(call)
  append(call, piece)
}

/** The field that comes in pieces, by the type of OpenRouter's detail. An encrypted one comes whole. */
const TEXT_FIELDS = new Map<unknown, string>([
  ['reasoning.text', 'text'],
  ['reasoning.summary', 'summary'],
])

/** DSH skips a detail with no text, such as a signature alone, or with a null format. So that one is joined to no other. */
function textFieldOf(detail: Fields): string | undefined {
  const field = TEXT_FIELDS.get(detail.type)
  return field && typeof detail[field] === 'string' && detail.format !== null ? field : undefined
}

/** Details of different types share an index, and DSH sends back every field, even one that is null. */
function addReasoningDetail(details: Fields[], piece: Fields): void {
  const last = details.at(-1)
  const field = textFieldOf(piece)
  if (!last || !field || textFieldOf(last) !== field || last.index !== piece.index) {
    details.push({ ...piece })
    return
  }
  last[field] = `${last[field]}${piece[field]}`
  last.id ??= piece.id
  last.format ||= piece.format
  last.signature ||= piece.signature
}
