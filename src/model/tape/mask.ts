import { withoutClock } from '../../host/adapter/prompt.ts'
import { withoutFingerprints } from '../../util/secrets.ts'
import { occurrences } from '../../report/redactor.ts'
import { spellingsOf } from '../../report/spellings.ts'
import { canonical } from '../../util/canonical.ts'

/** Values of this run that another run would not share, by the name that stands for them on tape. */
export type KnownValues = Record<string, string>

/** Regular expressions, as source, for values that are new in every run. */
export type Patterns = Record<string, string>

const BUILT_IN: Patterns = {
  spill: String.raw`dsh-spill-\w{6}(?:/session-[0-9a-f]+/[0-9a-f]{12})?`,
  subprocess: String.raw`dsh-subprocess-\w{6}(?:/dsh-subprocess-\d+-\d+-[0-9a-f]{12})?`,
  uuid: String.raw`\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b`,
}

const PLACEHOLDER = /⟦[\w:.~-]+⟧/g
/** A literal bracket in the text is masked too, so that it cannot be mistaken for a placeholder. */
const BRACKET = '⟦bracket⟧'

/**
 * Replaces one request's volatile values with placeholders, and remembers which stood for what. A
 * pattern's values are numbered as they appear, so two ids stay two ids.
 */
export class Masking {
  readonly #values = new Map<string, string>([[BRACKET, '⟦']])
  readonly #placeholders = new Map<string, string>([['⟦', BRACKET]])
  readonly #patterns: [string, RegExp][]
  readonly #known: RegExp
  readonly #secrets: Compiled['bindings']

  constructor(known: KnownValues, patterns: Patterns = {}) {
    const { bindings, pattern, secrets } = compile(known)
    for (const [placeholder, value] of bindings) this.#bind(placeholder, value)
    this.#known = pattern
    this.#secrets = secrets
    this.#patterns = Object.entries({ ...BUILT_IN, ...patterns }).map(([name, source]) => [
      name,
      new RegExp(`${PLACEHOLDER.source}|(?:${source})`, 'g'),
    ])
  }

  /** A request, masked and with its keys in order. */
  request<T>(value: T): T {
    return canonical(value, (text) => this.#maskPatterns(withoutClock(this.#maskKnown(text))))
  }

  /** Masks only the known values. For fixed text such as a prompt, where a UUID is content and not volatile. */
  withoutPatterns<T>(value: T): T {
    return canonical(value, (text) => this.#maskKnown(text))
  }

  /** A request from a tape, under patterns that may have been added since it was recorded. */
  storedRequest<T>(value: T): T {
    return canonical(value, (text) => this.#maskPatterns(text))
  }

  /** A reply to that request. An id that the model made up was never in the request, and stays. */
  reply<T>(value: T, isStored = false): T {
    const bound = anyOf(
      [...this.#placeholders.keys()].filter((found) => !isStored || found !== '⟦'),
      [...this.#values],
    )
    return canonical(value, (text) => text.replace(bound, (found) => this.#placeholders.get(found) ?? found))
  }

  /** A reply from a tape, with this run's values in it. */
  fill<T>(value: T): T {
    return canonical(value, (text, key) => {
      return text.replace(PLACEHOLDER, (placeholder) => {
        const filled = this.#values.get(placeholder) ?? placeholder
        // A tool call's arguments are JSON inside a string.
        return key === 'arguments' && !/:json[\w-]*⟧/.test(placeholder) ? JSON.stringify(filled).slice(1, -1) : filled
      })
    })
  }

  #maskKnown(text: string): string {
    const masked = text.replace(this.#known, (found) => this.#placeholders.get(found) ?? found)
    const mayBeTruncated = /…|\.\./.test(masked)
    if (!mayBeTruncated) return masked
    return this.#secrets.reduce((all, [name, spelling]) => this.#maskTruncated(all, name, spelling), masked)
  }

  /** Masks the start of a secret that an ellipsis has cut off. */
  #maskTruncated(text: string, name: string, spelling: string): string {
    const placeholder = `⟦${name.replace(/:.*/, '')}:cut⟧`
    let masked = ''
    let at = 0
    for (const { start, end } of occurrences(text, spelling, name)) {
      if (start < at || end - start === spelling.length) continue
      masked += text.slice(at, start) + this.#bind(placeholder, text.slice(start, end))
      at = end
    }
    return masked + text.slice(at)
  }

  #maskPatterns(text: string): string {
    return this.#patterns.reduce((masked, [name, pattern]) => {
      return masked.replace(pattern, (found) => {
        if (found === '' || found.startsWith('⟦')) return found
        const number = [...this.#values.keys()].filter((placeholder) => placeholder.startsWith(`⟦${name}:`)).length + 1
        return this.#placeholders.get(found) ?? this.#bind(`⟦${name}:${number}⟧`, found)
      })
    }, text)
  }

  #bind(placeholder: string, value: string): string {
    this.#values.set(placeholder, value)
    if (!this.#placeholders.has(value)) this.#placeholders.set(value, placeholder)
    return placeholder
  }
}

interface Compiled {
  bindings: [placeholder: string, value: string][]
  pattern: RegExp
  secrets: [name: string, spelling: string][]
}

let lastCompiled: (Compiled & { input: string }) | undefined

/** Cached, because a secret has many spellings and all requests of a run have the same known values. */
function compile(known: KnownValues): Compiled {
  const input = JSON.stringify(known)
  if (lastCompiled?.input === input) return lastCompiled
  const secrets = Object.fromEntries(Object.entries(known).filter(([name]) => name.startsWith('secret.')))
  const spellings = spellingsOf(secrets)
  const bindings = Object.entries({ ...known, ...spellings })
    // A root folder, or an empty value, would match everywhere.
    .filter(([, value]) => value.length > 1)
    .flatMap(([name, value]) => [name, withoutFingerprints(name)].map((key): [string, string] => [`⟦${key}⟧`, value]))
  const pattern = anyOf(['⟦', ...new Set(bindings.map(([, value]) => value))], bindings)
  lastCompiled = { input, bindings, pattern, secrets: Object.entries(spellings) }
  return lastCompiled
}

/** Longest first. A path or an address must stand whole: `/tmp/a` is not in `/tmp/ab`, nor port 80 in 8080. */
function anyOf(values: string[], bindings: Compiled['bindings']): RegExp {
  const secrets = new Set(bindings.flatMap(([placeholder, value]) => (placeholder.startsWith('⟦secret.') ? value : [])))
  const sources = values
    .toSorted((a, b) => b.length - a.length)
    .map((value) => {
      const source = value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      if (secrets.has(value)) return source
      if (value.startsWith('/')) return String.raw`(?<!(?<!\\)[\w.-])${source}(?![\w-]|\.\w)`
      return /:\d+$/.test(value) ? String.raw`${source}(?!\d)` : source
    })
  return new RegExp(sources.join('|') || '(?!)', 'g')
}
