import { once } from 'node:events'
import { type IncomingMessage, get } from 'node:http'
import { failed } from '../../util/errors.ts'

/**
 * Exchanges the token of a printed URL for a cookie. A user's own older dsh needs none.
 * The cookie is good only for requests with the same Host header.
 */
export async function signIn(url: string, host: string = new URL(url).host): Promise<string[]> {
  if (!new URL(url).searchParams.has('token')) return []
  const [response] = (await once(get(url, { headers: { host }, agent: false }), 'response')) as [IncomingMessage]
  response.resume()
  return (response.headers['set-cookie'] ?? []).map((cookie) => cookie.replace(/;.*/, ''))
}

export async function fetchSignedIn(url: string, path: string, init: RequestInit = {}): Promise<Response> {
  const target = new URL(path, url)
  if (target.origin !== new URL(url).origin) throw new Error(`${path} is not a path on the host.`)
  const headers = new Headers(init.headers)
  headers.set('cookie', [...(await signIn(url)), headers.get('cookie') ?? []].flat().join('; '))
  return fetch(target, { ...init, headers })
}

/** Calls a channel of the host as its own page does. */
export async function callHost(url: string, channel: string, method: string, payload: unknown = {}): Promise<unknown> {
  const response = await fetchSignedIn(url, `${channel}/${method}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type: 'client-request', rpcId: '1', method, payload }),
  })
  const result = response.ok ? (await response.json()).result : { error: { message: `HTTP ${response.status}` } }
  if (result.ok) return result.value
  throw failed('HOST_REFUSED', `The host refused ${method}: ${result.error.message}`, 'Check the channel and its name.')
}
