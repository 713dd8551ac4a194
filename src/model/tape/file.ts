import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { canonical, canonicalJson, isRecord } from '../../util/canonical.ts'
import { type DevError, badInput } from '../../util/errors.ts'
import { digest, readText, remove, writeText } from '../../util/files.ts'
import { lock } from '../../util/lock.ts'
import { refuseNewerFormat } from '../../util/validate.ts'
import { parseYaml, yamlText } from '../../util/yaml.ts'
import type { ChatMessage, ChatRequest } from '../chat.ts'
import { stringify } from '../../vendor/yaml.ts'
import type { Reply } from './reply.ts'

export interface Exchange {
  request: ChatRequest
  reply: Reply
}

export interface Tape {
  /** The model that really produced the replies, whatever name it was asked for by. */
  recordedFrom: string
  /** The version of the DSH that made the requests. The proxy alone cannot know it. */
  host?: string | undefined
  /** The presets that its sessions used. */
  presets?: string[] | undefined
  /** The digest of what the model could read in them at the time. The proxy alone cannot know it. */
  corpus?: string | undefined
  exchanges: Exchange[]
}

/** What a tape's `corpus` is the digest of: the presets that it used, or all presets without their skills. */
export type CorpusScope = { kind: 'presets'; presets: string[] } | { kind: 'whole' }

/** A tape as it was read, whatever the format of its file. */
export interface LoadedTape extends Tape {
  checksum: string
  corpusScope: CorpusScope
}

interface StoredExchange {
  /** An earlier exchange, counted from 1, whose messages come before these. */
  continues?: number
  request: Record<string, unknown> & { messages: (ChatMessage & { shared?: string })[]; tools?: string }
  reply: Reply
}

const FORMAT = 2
const TAPE_LIMIT_MIB = 64
/** The prompt and the tool schemas are the same for most tapes, so they are files of their own, named by content. */
const SHARED = 'shared'
const SHARED_NAME = /^(prompt|tools)-[0-9a-f]{16}\.yml$/
const SHORTEST_SHARED = 1000

export function tapePaths(dir: string): string[] {
  return existsSync(dir)
    ? readdirSync(dir)
        .filter((name) => name.endsWith('.yml'))
        .toSorted()
        .map((name) => join(dir, name))
    : []
}

function damaged(path: string, how: string): DevError {
  return badInput('DAMAGED_TAPE', `${path} is damaged: ${how}.`, 'Restore it from version control, or record it again.')
}

function readYaml(path: string): unknown {
  const text = readText(path, TAPE_LIMIT_MIB)
  if (text === undefined) throw damaged(path, 'it is missing')
  // A carriage return in the data is always escaped, so a bare one came from the checkout.
  return parseInBatches(text.replaceAll('\r\n', '\n'), path)
}

const EXCHANGES_PER_BATCH = 20
/** The layout that `writeTape` gives: a head, the list of exchanges, and the checksum on the last line. */
const TAPE_LAYOUT = /^([^]*?^exchanges:\n)( {2}- [^]*\n)(checksum: .*\n?)(?![^])/m

/** Parses a few exchanges at a time, because the syntax tree of a whole tape takes a hundred times its size. */
function parseInBatches(text: string, path: string): unknown {
  const [, head = '', list = '', tail = ''] = TAPE_LAYOUT.exec(text) ?? []
  const items = list.split(/^(?= {2}- )/m)
  if (items.length <= EXCHANGES_PER_BATCH) return parseYaml(text, path)

  const exchanges: unknown[] = []
  try {
    for (let start = 0; start < items.length; start += EXCHANGES_PER_BATCH) {
      const batch = parseYaml(items.slice(start, start + EXCHANGES_PER_BATCH).join(''), path)
      // The parser's strings are slices, which would keep the whole text in memory. A trip through JSON copies them.
      exchanges.push(...JSON.parse(JSON.stringify(batch)))
    }
    return { ...(parseYaml(head + tail, path) as object), exchanges }
  } catch {
    // That error counts lines from the start of its batch. This one names the line in the file.
    return parseYaml(text, path)
  }
}

export function readTape(path: string): LoadedTape {
  const content = readYaml(path)
  refuseNewerFormat(content, FORMAT, path)
  const { checksum, ...stored } = isRecord(content) ? content : {}
  if (checksum !== digest(canonicalJson(stored)))
    throw damaged(path, 'it was cut short or edited, and its checksum does not match')

  const parts = new Map<string, unknown>()
  const shared = (name: string): unknown => {
    const partPath = join(dirname(path), SHARED, name)
    if (!SHARED_NAME.test(name)) throw damaged(path, `it refers to ${name}`)
    if (!parts.has(name)) {
      parts.set(name, readYaml(partPath))
      if (!name.includes(digest(canonicalJson(parts.get(name)))))
        throw damaged(partPath, 'its content does not match its name')
    }
    return parts.get(name)
  }
  // Conversations that start alike repeat messages in the file. In memory, equal messages share one object.
  const seen = new Map<string, unknown>()
  const intern = (message: unknown): unknown => {
    const text = JSON.stringify(message)
    if (!seen.has(text)) seen.set(text, message)
    return seen.get(text)
  }
  const exchanges: Exchange[] = []
  for (const { continues = 0, request, reply } of stored.exchanges as StoredExchange[]) {
    const own = request.messages.map((message) => (message.shared ? shared(message.shared) : intern(message)))
    const messages = [...(exchanges[continues - 1]?.request.messages ?? []), ...own]
    exchanges.push({
      request: { ...request, messages, ...(request.tools ? { tools: shared(request.tools) } : {}) } as ChatRequest,
      reply,
    })
  }
  // Format 1 names neither its host nor its presets.
  const presets = stored.presets as string[] | undefined
  return {
    recordedFrom: stored.recordedFrom as string,
    host: stored.host as string | undefined,
    presets,
    corpusScope: presets ? { kind: 'presets', presets } : { kind: 'whole' },
    corpus: stored.corpus as string | undefined,
    exchanges,
    checksum,
  }
}

/** The names in a tape's requests, without the cost of reading its shared parts. */
export function modelsAskedFor(path: string): unknown[] {
  return (readYaml(path) as { exchanges: StoredExchange[] }).exchanges.map(({ request }) => request.model)
}

/** Replaces the tape at `path` in one step. Its shared parts are written first, and dropped when no tape needs them. */
export async function writeTape(path: string, { recordedFrom, host, presets, corpus, exchanges }: Tape): Promise<void> {
  const dir = dirname(path)
  const parts = new Map<string, unknown>()
  const share = (kind: string, value: unknown): string => {
    const name = `${kind}-${digest(canonicalJson(value))}.yml`
    parts.set(name, value)
    return name
  }
  // The number of the exchange whose messages have that digest.
  const histories = new Map<string, number>()
  const stored = exchanges.map(({ request: { messages, tools, ...settings }, reply }, index) => {
    let history = ''
    let continues = 0
    let inherited = 0
    for (const [at, message] of messages.entries()) {
      history = digest(history, JSON.stringify(message))
      const earlier = histories.get(history)
      if (earlier !== undefined) {
        continues = earlier
        inherited = at + 1
      }
    }
    histories.set(history, index + 1)
    const own = messages.slice(inherited).map((message) => {
      const isPrompt = message.role === 'system' && JSON.stringify(message).length > SHORTEST_SHARED
      return isPrompt || 'shared' in message ? { shared: share('prompt', message) } : message
    })
    const request = { ...settings, ...(tools === undefined ? {} : { tools: share('tools', tools) }), messages: own }
    return { ...(continues ? { continues } : {}), request, reply: canonical(reply) }
  })
  const content = JSON.parse(
    JSON.stringify({ version: FORMAT, recordedFrom, host, presets, corpus, exchanges: stored }),
  )
  const text = readableYaml({ ...content, checksum: digest(canonicalJson(content)) })
  if (Buffer.byteLength(text) > TAPE_LIMIT_MIB * 2 ** 20)
    throw badInput(
      'FILE_TOO_LARGE',
      `${path} would be over the limit of ${TAPE_LIMIT_MIB} MiB.`,
      'Record it as several tapes.',
    )

  await using _lock = await lock(join(dir, SHARED))
  for (const [name, value] of parts) writeText(join(dir, SHARED, name), readableYaml(value))
  writeText(path, text)
  dropUnusedParts(dir)
}

export async function removeTape(path: string): Promise<void> {
  await using _lock = await lock(join(dirname(path), SHARED))
  remove(path)
  dropUnusedParts(dirname(path))
}

function dropUnusedParts(dir: string): void {
  const mentions = tapePaths(dir)
    .map((tape) => readText(tape, TAPE_LIMIT_MIB))
    .join('')
  for (const name of existsSync(join(dir, SHARED)) ? readdirSync(join(dir, SHARED)) : []) {
    if (SHARED_NAME.test(name) && !mentions.includes(name)) remove(join(dir, SHARED, name))
  }
}

/**
 * Writes text as literal blocks, which are easy to review. If that would not read back exactly, quotes every string.
 */
function readableYaml(value: unknown): string {
  const text = stringify(value, {
    lineWidth: 0,
    blockQuote: 'literal',
    aliasDuplicateObjects: false,
    doubleQuotedAsJSON: true,
  })
  // Editors and git hooks strip blanks from the ends of lines.
  const stripped = text.replace(/[ \t]+$/gm, '').replaceAll('\r', '')
  return readsAs(stripped, value) ? text : yamlText(value)
}

function readsAs(text: string, value: unknown): boolean {
  try {
    return isDeepStrictEqual(parseYaml(text, ''), value)
  } catch {
    return false
  }
}
