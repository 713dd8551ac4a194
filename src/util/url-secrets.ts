/** A credential in a URL, and where it stands in the text. */
export interface UrlSecret {
  /** `password`, `user`, or the name of a query parameter. */
  part: string
  value: string
  start: number
}

// The lengths are bounded so that a long text with no spaces is read in linear time.
const URL =
  /:\/\/(?:(?![\w.-]+(?::\d+)?[?#])([^\s/"<>\\]{0,1024}@))?([^\s/?#"'<>\\]{0,256})[^\s?#"'<>\\]{0,2048}([?#][^\s"'<>\\]{1,8192})?/dg
const PARAMETER = /(?<=[?#&;])([\w.-]{1,64})=([^#&;]+)/dg
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/

export function urlSecrets(text: string, isSecretName: (name: string) => boolean): UrlSecret[] {
  if (!text.includes('://')) return []
  return [...text.matchAll(URL)].flatMap(({ 1: login, 2: host = '', 3: query = '', indices }) => {
    const queryStart = indices?.[3]?.[0] ?? 0
    const parameters = [...query.matchAll(PARAMETER)]
      .map(({ 1: part = '', 2: value = '', indices: at }) => ({ part, value, start: queryStart + (at?.[2]?.[0] ?? 0) }))
      // The link that signs the author in to a local host is printed for them to open.
      .filter(({ part }) => isSecretName(part) && !(part === 'token' && LOOPBACK.test(host)))
    return [...(login ? secretsInLogin(login.slice(0, -1), indices?.[1]?.[0] ?? 0) : []), ...parameters]
  })
}

/** The user part may be a token too, alone or with a dummy password. A short lower-case word is taken for a name. */
function secretsInLogin(login: string, start: number): UrlSecret[] {
  const [user = ''] = login.split(':')
  const password = { part: 'password', value: login.slice(user.length + 1), start: start + user.length + 1 }
  const isName = /^[a-z][a-z._-]{0,23}$/.test(user)
  return isName ? [password] : [{ part: 'user', value: user, start }, password]
}
