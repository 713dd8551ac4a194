import { stripVTControlCharacters } from 'node:util'
import { type Secrets, secretsIn, secretsInUrls, withoutFingerprints } from '../protocol/secrets.ts'
import { spellingsOf } from './spellings.ts'

/** Assertion messages cut a long value short. This much of a secret before the dots is a leak. */
const TELLING_START = 8

interface Span {
  start: number
  end: number
  name: string
}

export interface RedactedStream {
  write(text: string): void
  /** Passes on what waits for the next piece, unless it is long enough to give a secret away. More may follow. */
  flush(): void
  end(): void
}

/** Keeps secrets out of text. A secret stays known once it has been seen, even after it is replaced. */
export class Redactor {
  /** Names, by spelling. */
  readonly #known = new Map<string, string>()
  readonly #sources = new Set<() => Secrets>()
  readonly #learned = new WeakSet<Secrets>()

  learn(secrets: Secrets): void {
    if (this.#learned.has(secrets)) return
    this.#learned.add(secrets)
    for (const [name, spelling] of Object.entries(spellingsOf(secrets))) {
      if (!this.#known.has(spelling)) this.#known.set(spelling, name.replace(/:.*/, ''))
    }
  }

  /** Asks `source` before every use, for secrets that come while a host runs. */
  follow(source: () => Secrets): Disposable {
    this.#sources.add(source)
    return { [Symbol.dispose]: () => (this.learn(source()), void this.#sources.delete(source)) }
  }

  redact(text: string): string {
    const clean = this.#replace(text)
    if (!clean.includes('\u001B')) return clean
    // A coloured diff may have its codes in the middle of a secret.
    const plain = stripVTControlCharacters(text)
    const cleanPlain = this.#replace(plain)
    return cleanPlain === stripVTControlCharacters(clean) ? clean : cleanPlain
  }

  /** A copy of a message or a result, with each string in it redacted. */
  redactDeep<T>(value: T): T {
    if (typeof value === 'string') return this.redact(value) as T
    if (Array.isArray(value)) return value.map((item) => this.redactDeep(item)) as T
    if (typeof value !== 'object' || value === null || 'toJSON' in value) return value
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [this.redact(key), this.redactDeep(inner)]),
    ) as T
  }

  /** For text that comes in pieces: what may be the start of a secret waits for the next piece. */
  stream(emit: (text: string) => void): RedactedStream {
    let held = ''
    /** How much of `held` has been flushed. That part is kept, so that the rest of a secret is still known as one. */
    let flushed = 0
    const passOn = (length: number): void => {
      if (length <= flushed) return
      const text = held.slice(0, length)
      emit(this.redact(flushed > 0 ? this.#replace(text, flushed) : text))
      flushed = length
    }
    const release = (length: number): void => {
      passOn(length)
      held = held.slice(length)
      flushed -= length
    }
    return {
      write: (text) => {
        held += text
        const spans = this.#spans(held)
        const open = Math.min(openUrl(held), this.#openSecret(held))
        release(spans.find(({ start, end }) => start < open && open < end)?.start ?? open)
      },
      flush: () => {
        if (held.length - this.#openSecret(held) < TELLING_START) passOn(held.length)
      },
      end: () => release(held.length),
    }
  }

  /** Where `text` ends in an unfinished secret, or its length. */
  #openSecret(text: string): number {
    return Math.min(text.length, ...[...this.#known.keys()].map((spelling) => openEnd(text, spelling)))
  }

  /** The part of `text` from `from` on, with a name in place of each secret. */
  #replace(text: string, from = 0): string {
    let clean = ''
    let at = from
    for (const { start, end, name } of this.#spans(text)) {
      if (end <= from) continue
      clean += `${text.slice(at, start)}⟦${withoutFingerprints(name)}⟧`
      at = end
    }
    return clean + text.slice(at)
  }

  /** In order, and joined where they overlap, so that no end of one is left beside another. */
  #spans(text: string): Span[] {
    for (const source of this.#sources) this.learn(source())
    const known = [...this.#known].flatMap(([spelling, name]) => occurrences(text, spelling, name))
    // A URL's credentials are secret wherever the URL came from.
    const inUrls = secretsInUrls(text)
      .filter(({ value }) => !value.includes('⟦'))
      .map(({ part, value, start }) => ({ start, end: start + value.length, name: `secret.${part}` }))
    const spans = [...known, ...inUrls]
    const joined: Span[] = []
    for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
      const last = joined.at(-1)
      if (last && span.start < last.end) last.end = Math.max(last.end, span.end)
      else joined.push(span)
    }
    return joined
  }
}

/** Where `spelling` stands in `text`, whole or cut short. */
export function occurrences(text: string, spelling: string, name: string): Span[] {
  const spans: Span[] = []
  const head = spelling.slice(0, TELLING_START)
  for (let start = text.indexOf(head); start >= 0; start = text.indexOf(head, start + 1)) {
    let length = head.length
    while (length < spelling.length && text[start + length] === spelling[length]) length++
    const end = start + length
    if (length === spelling.length || /^(…|\.\.)/.test(text.slice(end, end + 2))) spans.push({ start, end, name })
  }
  return spans
}

/** Where `text` ends in an unfinished `spelling`, or its length. */
function openEnd(text: string, spelling: string): number {
  for (let at = Math.max(0, text.length - spelling.length + 1); at < text.length; at++)
    if (text[at] === spelling[0] && spelling.startsWith(text.slice(at))) return at
  return text.length
}

/** Where `text` ends in a URL that may go on, or its length. */
function openUrl(text: string): number {
  const at = text.lastIndexOf('://')
  return at >= 0 && /^\S{0,8192}$/.test(text.slice(at)) ? at : text.length
}

/** The one that everything printed, logged or reported by this process goes through. */
export const redactor: Redactor = new Redactor()

let ofEnvironment: Secrets | undefined
redactor.follow(() => (ofEnvironment ??= secretsIn(process.env)))
