// Copied into profiles: it may import only Node's own modules.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import type { IncomingHttpHeaders, IncomingMessage, Server, ServerResponse } from 'node:http'
import { dirname } from 'node:path'
import type { Duplex } from 'node:stream'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'

export const COOKIE_PREFIX = 'dsh-dev-'

export type Accepts = (token: string) => boolean

export function newToken(): string {
  return randomBytes(24).toString('hex')
}

export function tokenHash(token: string): string {
  return createHash('sha256').update(token).digest('hex')
}

/** Compares in constant time, whatever the lengths. */
export function sameToken(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(tokenHash(a)), Buffer.from(tokenHash(b)))
}

/** Exchanges a good token in the URL for a cookie. False if the URL has none. */
export function signsIn(accepts: Accepts, request: IncomingMessage, response: ServerResponse): boolean {
  const token = URL.parse(request.url ?? '', 'http://localhost')?.searchParams.get('token')
  if (!token || !accepts(token)) return false
  // A browser shares cookies between the ports of one host, so each Web UI needs a name of its own.
  const name = COOKIE_PREFIX + tokenHash(request.headers.host ?? '').slice(0, 8)
  const cookie = `${name}=${token}; Path=/; HttpOnly; SameSite=Lax; Max-Age=2592000`
  response.writeHead(303, { 'set-cookie': cookie, location: '/', 'cache-control': 'no-store' }).end()
  return true
}

export function cookiesOf(headers: IncomingHttpHeaders): string[] {
  return (headers.cookie ?? '').split(/;\s*/).filter(Boolean)
}

export function isSignedIn(accepts: Accepts, headers: IncomingHttpHeaders): boolean {
  // A page on another localhost port is the same site, so the browser would send it in with the cookie.
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== headers.host) return false
  return cookiesOf(headers).some(
    (cookie) => cookie.startsWith(COOKIE_PREFIX) && accepts(cookie.slice(cookie.indexOf('=') + 1)),
  )
}

/** Global, because the probe and the profile each bring a copy of this file. */
const GUARDED = Symbol.for('dsh-dev.door')
const INIT = Symbol.for('cordis.init')

/**
 * Gives a host with no sign-in the one that later hosts have. It is inside the host, since a relay would leave the
 * host's own port open. Call it before any row has started.
 */
export function guardWebUi(ctx: Context, tokenFile: string): void {
  if (Reflect.has(globalThis, GUARDED)) return
  Reflect.set(globalThis, GUARDED, true)
  const token = keptToken(tokenFile)
  const withToken = (url: string): string => `${url}/?token=${token}`
  const wrapped = new WeakSet<object>()
  ctx.root.on(
    'internal/plugin',
    (fiber) => {
      const { prototype } = fiber.runtime?.callback ?? {}
      if (fiber.runtime?.name !== 'WebServer' || wrapped.has(prototype)) return
      wrapped.add(prototype)
      const init = prototype[INIT]
      // The server is made before init first waits, so no request gets in ahead of this.
      prototype[INIT] = function (this: { server: Server }): unknown {
        const started = init.call(this)
        requireSignIn(this.server, (offered) => sameToken(offered, token))
        return started
      }
    },
    { global: true },
  )
  const { log } = console
  console.log = (...args: unknown[]) => {
    const url = /^dsh web: (http:\S+)/.exec(String(args[0]))?.[1]
    log(...(url ? [`dsh web: ${withToken(url)}`] : args))
  }
  void Promise.resolve(ctx.fiber.entry?.parent.tree.import('@deepseek-ai/dsh-web-app'))
    .then(({ internals }) => {
      const { openBrowser } = internals
      internals.openBrowser = (url: string) => openBrowser(withToken(url))
    })
    // The printed URL still has the token.
    .catch(() => {})
}

/** Kept, so that an open page outlasts a restart. */
function keptToken(path: string): string {
  const kept = existsSync(path) ? readFileSync(path, 'utf8') : ''
  if (/^[0-9a-f]{48}$/.test(kept)) return kept
  const token = newToken()
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, token, { mode: 0o600 })
  return token
}

function requireSignIn(server: Server, accepts: Accepts): void {
  const emit = server.emit.bind(server)
  server.emit = (event: string, ...args: unknown[]): boolean => {
    if (event !== 'request' && event !== 'upgrade') return emit(event, ...args)
    const [request, reply] = args as [IncomingMessage, ServerResponse & Duplex]
    if (event === 'request' && signsIn(accepts, request, reply)) return true
    if (isSignedIn(accepts, request.headers)) return emit(event, ...args)
    if (event === 'upgrade') reply.on('error', () => {}).end('HTTP/1.1 401 Unauthorized\r\nConnection: close\r\n\r\n')
    else reply.writeHead(401).end('This DSH can run commands, so it needs the URL that it printed, with its token.\n')
    return true
  }
}
