import { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse, createServer } from 'node:http'
import type { Socket } from 'node:net'
import { createProxyServer } from 'http-proxy-3'
import { signIn } from '../../host/web-ui/requests.ts'
import { COOKIE_PREFIX, cookiesOf, isSignedIn, signsIn } from '../../host/inside/rows/sign-in.ts'
import type { InspectorHandler } from '../../dev/inspector/handler.ts'
import { type Listening, listen } from '../../util/http.ts'

export interface RelayOptions {
  port: number
  bind: string
  accepts(token: string): boolean
  /** The host's URL, or nothing while it is down. */
  upstream(): string | undefined
  inspector?: InspectorHandler
  /** The host's debugger, which listens on the container's loopback. */
  debuggerUrl?(): string | undefined
  /** What keeps the host from being healthy, if anything. */
  trouble(): Promise<string | undefined>
}

interface Relay extends RelayOptions {
  /** The cookies from signing in to a host that has its own token, by its URL and the browser's Host header. */
  hostCookies: Map<string, string[]>
}

export const HEALTH_PATH = '/.dsh-dev/health'
export const INSPECTOR_PATH = '/.dsh-dev/inspector'
export const DEBUGGER_PATH = '/.dsh-dev/debugger'

// An event stream may say nothing for a long time, and the page waits for its headers.
const proxy = createProxyServer().on('proxyRes', (_answer, _request, response) =>
  setImmediate(() => {
    if (!response.writableEnded) response.flushHeaders()
  }),
)
// A page that is closed may reset its socket. With no listener, the proxy throws that, and the container ends.
proxy.on('error', (_error, _request, peer) => peer?.destroy())

const REFUSAL = `This DSH can run commands, so it needs the URL with its token.

Get that URL with either of:

    dsh-dev status
    docker compose logs dsh-web

Each start of the container makes a new token: take the last URL.
`

/** Stands in front of the Web UI, which listens only on loopback, and lets in those who hold one of its own tokens. */
export function startRelay(given: RelayOptions): Promise<Listening> {
  const options = { ...given, hostCookies: new Map<string, string[]>() }
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    serve(options, request, response).catch(() => response.destroy())
  })
  server.on('upgrade', (request, socket, head) => {
    upgrade(options, request, socket as Socket, head).catch(() => socket.destroy())
  })
  return listen(server, options.port, options.bind)
}

async function serve(options: Relay, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const say = (status: number, text: string): void => {
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' }).end(text)
  }
  const url = URL.parse(request.url ?? '', 'http://relay')
  if (url?.pathname === HEALTH_PATH && request.socket.remoteAddress === '127.0.0.1') {
    const trouble = await options.trouble()
    return say(trouble ? 503 : 200, trouble ?? 'ok')
  }
  if (signsIn(options.accepts, request, response)) return
  if (!isSignedIn(options.accepts, request.headers)) return say(401, REFUSAL)
  if (options.inspector && url?.pathname.startsWith(`${INSPECTOR_PATH}/`))
    return options.inspector(request, response, url.pathname.slice(INSPECTOR_PATH.length))
  const upstream = options.upstream()
  if (!upstream) {
    response.setHeader('refresh', '2')
    return say(503, `${await options.trouble()}\n`)
  }

  request.headers = await headersFor(options, upstream, request.headers)
  proxy.web(request, response, { target: new URL(upstream).origin }, () => {
    if (response.headersSent) response.destroy()
    else say(502, 'DSH is not answering.\n')
  })
}

async function upgrade(options: Relay, request: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
  socket.on('error', () => socket.destroy())
  const url = URL.parse(request.url ?? '', 'http://relay')
  const debuggerUrl = URL.parse(options.debuggerUrl?.() ?? '')
  if (debuggerUrl && url?.pathname === DEBUGGER_PATH && options.accepts(url.searchParams.get('token') ?? '')) {
    Object.assign(request, { url: debuggerUrl.pathname, headers: { ...request.headers, host: debuggerUrl.host } })
    proxy.ws(request, socket, head, { target: debuggerUrl.origin }, () => socket.destroy())
    return
  }
  const upstream = options.upstream()
  const allowed = isSignedIn(options.accepts, request.headers)
  if (!allowed || !upstream) {
    socket.end(`HTTP/1.1 ${allowed ? '503 Service Unavailable' : '401 Unauthorized'}\r\nConnection: close\r\n\r\n`)
    return
  }
  request.headers = await headersFor(options, upstream, request.headers)
  proxy.ws(request, socket, head, { target: new URL(upstream).origin }, () => socket.destroy())
}

/** Our token stays here. Host and Origin pass unchanged, so that DSH's own checks on them still hold. */
async function headersFor(relay: Relay, upstream: string, headers: IncomingHttpHeaders): Promise<IncomingHttpHeaders> {
  const key = `${upstream} ${headers.host}`
  const signedIn = relay.hostCookies.get(key) ?? (await signIn(upstream, headers.host))
  relay.hostCookies.set(key, signedIn)
  const { cookie: _cookie, referer: _referer, ...rest } = headers
  const others = [...signedIn, ...cookiesOf(headers).filter((cookie) => !cookie.startsWith(COOKIE_PREFIX))]
  return others.length > 0 ? { ...rest, cookie: others.join('; ') } : rest
}
