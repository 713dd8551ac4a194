import { stripVTControlCharacters } from 'node:util'
import { type Secrets, secretsIn, secretsInUrls, withoutFingerprints } from '../util/secrets.ts'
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
  /** Passes on the line that has no end yet. More text may follow. */
  flush(): void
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

  /** For text that comes in pieces. It is passed on in whole lines, so that each secret is seen whole. */
  stream(emit: (text: string) => void): RedactedStream {
    let held = ''
    /** How much of `held` a flush has passed on. That part is kept, so that the rest of a secret is still known. */
    let flushed = 0
    const clean = (text: string): string => this.redact(flushed > 0 ? this.#replace(text, flushed) : text)
    const passOn = (text: string): void => {
      if (text) emit(text)
    }
    return {
      write: (text) => {
        held += text
        if (!text.includes('\n')) return
        const length = this.#finishedLines(held)
        passOn(clean(held.slice(0, length)))
        held = held.slice(length)
        flushed = Math.max(0, flushed - length)
      },
      flush: () => {
        // With the dots, a long start of a secret is masked as one that was cut short.
        passOn(clean(`${held}…`).replace(/…$/, ''))
        held = held.slice(this.#openSecret(held))
        flushed = held.length
      },
    }
  }

  /** The length of the whole lines of `text`, short of any secret that goes on past them. */
  #finishedLines(text: string): number {
    const startOfLine = (at: number): number => text.slice(0, at).lastIndexOf('\n') + 1
    // First, since it learns the secrets that have come since the last piece.
    const spans = this.#spans(text)
    let length = startOfLine(this.#openSecret(text))
    for (const { start, end } of spans.toReversed()) if (start < length && length < end) length = startOfLine(start)
    return length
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

/** The one that everything printed, logged or reported by this process goes through. */
export const redactor: Redactor = new Redactor()

let ofEnvironment: Secrets | undefined
redactor.follow(() => (ofEnvironment ??= secretsIn(process.env)))
