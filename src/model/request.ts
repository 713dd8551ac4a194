import { once } from 'node:events'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import { codeOf, messageOf } from '../util/errors.ts'

export interface ModelRequest {
  apiKey?: string | undefined
  /** It is posted as JSON. Without one, the request is a GET. */
  body?: unknown
  signal: AbortSignal
}

const MOST_REDIRECTS = 5

export function isLoopback({ hostname }: URL): boolean {
  return /^((.+\.)?localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(hostname)
}

/**
 * Every request of ours to a model server goes through this. It is Node's own client, because fetch takes no proxy for
 * one request, and gives up on a model that is silent for five minutes.
 */
export async function requestModel(address: string, request: ModelRequest, redirects = 0): Promise<IncomingMessage> {
  const { apiKey, body, signal } = request
  const url = new URL(address)
  const client = url.protocol === 'https:' ? https : http
  const outgoing = client.request(url, {
    method: body === undefined ? 'GET' : 'POST',
    headers: {
      'content-type': 'application/json',
      'user-agent': 'dsh-dev',
      ...(apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
    },
    agent: new client.Agent(isLoopback(url) ? {} : { proxyEnv: proxyVariables() }),
    signal,
  })
  // After the reply has begun, its reader gets the error.
  outgoing.on('error', () => {})
  const [answer] = (await once(outgoing.end(JSON.stringify(body)), 'response')) as [IncomingMessage]

  const followed = body === undefined ? [301, 302, 303, 307, 308] : [307, 308]
  const { location } = answer.headers
  if (!location || !followed.includes(answer.statusCode ?? 0) || redirects === MOST_REDIRECTS) return answer
  answer.destroy()
  const next = new URL(location, url)
  return requestModel(next.href, { ...request, apiKey: next.origin === url.origin ? apiKey : undefined }, redirects + 1)
}

/** Why a request got no answer. Node's own message may hold the proxy's password, so a code is used where there is one. */
export function causeOf(error: unknown): string {
  const code = codeOf(error)
  if (code === 'ERR_PROXY_INVALID_CONFIG') return 'HTTPS_PROXY or HTTP_PROXY is not a URL'
  if (code !== 'ERR_PROXY_TUNNEL') return code ?? messageOf(error)
  const { statusCode } = error as { statusCode?: number }
  return `the proxy of HTTPS_PROXY ${statusCode ? `answers ${statusCode}` : 'does not connect to it'}`
}

/** For DSH and curl, a name in NO_PROXY covers its subdomains. Node wants a leading dot for that. */
function proxyVariables(): NodeJS.ProcessEnv {
  const exempt = (process.env.no_proxy || process.env.NO_PROXY || '').split(/[\s,]+/).filter(Boolean)
  return { ...process.env, no_proxy: exempt.flatMap((name) => [name, `.${name}`]).join() }
}
