import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { unescape } from 'node:querystring'
import { type UrlSecret, urlSecrets } from './url-secrets.ts'

/**
 * Secret values, by the name that stands for them in what is written down. A value that may be no secret, such as a
 * `projectKey`, has a fingerprint after its name: it is hidden, and a change to it still shows.
 */
export type Secrets = Record<string, string>

const SECRET_WORD = /(key|token|secret|password|passwd|passphrase|authorization|credential)s?\d*$|^pat$/
const SECRET_LAST_WORD = /^(pass|pw|cookie|auth|bearer|jwt|sig|signature|webhook)$/
/** A webhook URL is a secret, because anyone who has it can post to it. */
const SECRET_PHRASE = /\bwebhook ur[il]$|. pwd$/
/** Names that only refer to a secret, such as `tokenFile`, or that mean another kind of key, such as `sortKey`. */
const NOT_A_SECRET =
  / (env|var|ref|file|path|dir|name|header|prefix|mode|type)$|\b(sort|primary|cache|partition|public|hot) ?key/
const SURE_KEY = /(api|access|secret|private|auth|licen[cs]e|signing|encryption|master|subscription|service|ssh) ?key/
/** Values with which a name such as `auth` selects a method, and does not hold the secret itself. */
const SETTING = /^(bearer|digest|oauth2?|api[-_]?key|header|enabled|disabled|required|optional|default)$/i
/** In a URL these are pagination cursors. As a variable, `FB_PAGE_TOKEN` is still a secret. */
const CURSOR = /^(next_?)?(page|next|continuation)_?token$/i
/** Looser than in running text: a setting is one whole URL, so its password may hold quotes and brackets. */
const URL_PASSWORD = /\b[a-z][\w+.-]*:\/\/[^\s:/@]*:([^\s/]+)@/gi
const FINGERPRINT = /(?<=secret\.[\w.-]+)~[0-9a-f]{5}/g
const SHORTEST_SECRET = 6
const DEEPEST = 8

interface Label {
  key: string
  isSure: boolean
}

/** A table is secret only by its last word: `tokens` is, and `tokenBudget` is not. */
function labelOf(key: string, isTable: boolean): Label | undefined {
  const words = key
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
  const secretWords = [
    ...words.slice(isTable ? -1 : 0).filter((word) => SECRET_WORD.test(word)),
    ...words.slice(-1).filter((word) => SECRET_LAST_WORD.test(word)),
  ]
  const phrase = words.join(' ')
  if (SECRET_PHRASE.test(phrase)) return { key, isSure: true }
  if (secretWords.length === 0 || NOT_A_SECRET.test(phrase)) return undefined
  return { key, isSure: SURE_KEY.test(phrase) || secretWords.some((word) => !/keys?\d*$/.test(word)) }
}

/** The credentials of the URLs in a text: passwords, tokens in the place of a user, and parameters such as `api_key`. */
export function secretsInUrls(text: string): UrlSecret[] {
  return urlSecrets(text, (name) => labelOf(name, false) !== undefined && !CURSOR.test(name)).filter(
    ({ value }) => value.length >= SHORTEST_SECRET,
  )
}

/** Values that are secret whatever they are called, as a table for `secretsIn`. */
export class Declared {
  readonly values: Record<string, unknown>

  constructor(values: Record<string, unknown>) {
    this.values = values
  }
}

/** The options of a command line, as an MCP server's `args` has them: `--token VALUE` and `--token=VALUE`. */
function optionsIn(words: unknown[]): Record<string, unknown> {
  return Object.fromEntries(
    words.flatMap((word, at) => {
      const [, name, value = words[at + 1]] = /^--([\w-]+)(?:=(.*))?$/.exec(typeof word === 'string' ? word : '') ?? []
      return name && typeof value === 'string' && !value.startsWith('-') ? [[name, value]] : []
    }),
  )
}

/** The secrets in these tables of variables or config, at any depth: under a name that suggests one, or in a URL. */
export function secretsIn(...tables: unknown[]): Secrets {
  const found = new Map<string, Label>()
  const keep = (label: Label, text = ''): void => {
    const value = text.replace(/^(Bearer|Basic) /, '')
    const isAuth = /auth$/i.test(label.key)
    const isPlain =
      /^\d{1,7}$/.test(value) || (isAuth && SETTING.test(value)) || (value.startsWith('/') && existsSync(value))
    if (value.length < SHORTEST_SECRET || isPlain) return
    const earlier = found.get(value)
    found.set(value, { key: (earlier ?? label).key, isSure: label.isSure || Boolean(earlier?.isSure) })
    // As `user:password`, whose password is also used alone.
    const [, password] = isAuth ? (/^[^:/]+:([^/].*)$/.exec(value) ?? []) : []
    if (password) keep({ key: `${label.key}_password`, isSure: true }, password)
  }
  const walk = (value: unknown, key: string, label: Label | undefined, depth: number): void => {
    if (typeof value === 'number' && label && /pass|secret/i.test(label.key)) keep(label, String(value))
    if (typeof value === 'string') {
      // The source of a `!!js` expression: the secret is in the variables that it reads.
      const variables = [...value.matchAll(/process\.env(?:\.|\[['"])(\w+)/g)]
      if (label) {
        const texts = variables.length > 0 ? variables.map(([, name = '']) => process.env[name]) : [value]
        for (const text of texts) keep(label, text)
      }
      const passwords = [...value.matchAll(URL_PASSWORD)].map(([, found = '']) => ({ part: 'password', value: found }))
      for (const { part, value: found } of [...passwords, ...secretsInUrls(value)]) {
        const own = { key: part === 'password' ? key : `${key}_${part}`, isSure: true }
        for (const text of [found, unescape(found)]) keep(own, text)
      }
    }
    if (typeof value !== 'object' || value === null || depth > DEEPEST) return
    if (Array.isArray(value)) walk(optionsIn(value), key, undefined, depth + 1)
    const isDeclared = value instanceof Declared
    for (const [name, inner] of Object.entries(isDeclared ? value.values : value)) {
      const own = isDeclared ? { key: name, isSure: true } : labelOf(name, typeof inner === 'object')
      walk(inner, Array.isArray(value) ? key : name, own ?? label, depth + 1)
    }
  }
  for (const table of tables) walk(table, '', undefined, 0)

  const names = new Set<string>()
  const named = [...found].map(([value, { key, isSure }]) => {
    const plain = `secret.${key.replace(/[^\w-]/g, '_')}`
    const name = names.has(plain) ? `${plain}.${names.size}` : plain
    names.add(name)
    return [isSure ? name : `${name}~${createHash('sha256').update(value).digest('hex').slice(0, 5)}`, value]
  })
  return Object.fromEntries(named)
}

export function withoutFingerprints(text: string): string {
  return text.replace(FINGERPRINT, '')
}

/** Whether any text in a JSON value has a secret's name with a fingerprint. */
export function hasFingerprints(value: unknown): boolean {
  return JSON.stringify(value).search(FINGERPRINT) >= 0
}

/** A copy of a JSON value without fingerprints, to compare with one that was stored without them. */
export function stripFingerprints<T>(value: T): T {
  return JSON.parse(withoutFingerprints(JSON.stringify(value)))
}
