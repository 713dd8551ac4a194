import { existsSync } from 'node:fs'

/** Secret values, by the name that stands for them in what is written down. */
export type Secrets = Record<string, string>

const SECRET_WORD = /(key|token|secret|password|authorization)s?\d*$/
/** Such a name tells of a secret, or of a key of another kind, and holds none. */
const NOT_A_SECRET = / (env|var|ref|file|path|dir|name|header|prefix)$|\b(sort|primary|cache|partition|public|hot) ?key/
const SHORTEST_SECRET = 6
const DEEPEST = 8

/** A table is secret only by its last word: `tokens` is, and `tokenBudget` is not. */
function isSecretName(name: string, isTable: boolean): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
  return words.slice(isTable ? -1 : 0).some((word) => SECRET_WORD.test(word)) && !NOT_A_SECRET.test(words.join(' '))
}

/** What these tables of variables or config hold, at any depth, under a name that says that it is secret. */
export function secretsIn(...tables: unknown[]): Secrets {
  const secrets: Secrets = {}
  const keep = (key: string, text = ''): void => {
    const value = text.replace(/^Bearer /, '')
    const isPlain = /^\d{1,7}$/.test(value) || (value.startsWith('/') && existsSync(value))
    if (value.length < SHORTEST_SECRET || isPlain || Object.values(secrets).includes(value)) return
    const name = `secret.${key.replace(/[^\w-]/g, '_')}`
    secrets[name in secrets ? `${name}.${Object.keys(secrets).length}` : name] = value
  }
  const walk = (value: unknown, secretKey: string | undefined, depth: number): void => {
    if (typeof value === 'string' && secretKey) {
      // The source of a `!!js` expression: the secret is in the variables that it reads.
      const variables = [...value.matchAll(/process\.env(?:\.|\[['"])(\w+)/g)]
      for (const [, name = ''] of variables) keep(secretKey, process.env[name])
      if (variables.length === 0) keep(secretKey, value)
    }
    if (typeof value !== 'object' || value === null || depth > DEEPEST) return
    for (const [key, inner] of Object.entries(value)) {
      walk(inner, isSecretName(key, typeof inner === 'object') ? key : secretKey, depth + 1)
    }
  }
  for (const table of tables) walk(table, undefined, 0)
  return secrets
}

/** For logs and reports. Of `known`, only the secrets are replaced: paths should stay as they are. */
export function withoutSecrets(text: string, known: Record<string, string>): string {
  const secrets = Object.entries(known).filter(([name]) => name.startsWith('secret.'))
  // Longest first, or the rest of one that begins with another would be left.
  secrets.sort(([, a], [, b]) => b.length - a.length)
  return secrets.reduce((clean, [name, value]) => clean.replaceAll(value, `⟦${name}⟧`), text)
}
