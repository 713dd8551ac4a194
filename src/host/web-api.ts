import { once } from 'node:events'
import { type IncomingMessage, get } from 'node:http'
import { failed } from '../support/errors.ts'

/**
 * Newer hosts print a URL with a token, which is exchanged for a cookie. Older ones need none.
 * The cookie is good only for requests with the same Host header.
 */
export async function signIn(url: string, host: string = new URL(url).host): Promise<string[]> {
  if (!new URL(url).searchParams.has('token')) return []
  const [response] = (await once(get(url, { headers: { host }, agent: false }), 'response')) as [IncomingMessage]
  response.resume()
  return (response.headers['set-cookie'] ?? []).map((cookie) => cookie.replace(/;.*/, ''))
}

/** Calls a channel of the host as its own page does. */
export async function callHost(url: string, channel: string, method: string, payload: unknown = {}): Promise<unknown> {
  const response = await fetch(new URL(`${channel}/${method}`, url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', cookie: (await signIn(url)).join('; ') },
    body: JSON.stringify({ type: 'client-request', rpcId: '1', method, payload }),
  })
  const result = response.ok ? (await response.json()).result : { error: { message: `HTTP ${response.status}` } }
  if (result.ok) return result.value
  throw failed('HOST_REFUSED', `The host refused ${method}: ${result.error.message}`, 'Check the channel and its name.')
}
