import { failed } from '../support/errors.ts'

/** Newer hosts print a URL with a token, which is exchanged for a cookie. Older ones need none. */
export async function signIn(url: string): Promise<string | undefined> {
  if (!new URL(url).searchParams.has('token')) return undefined
  const response = await fetch(url, { redirect: 'manual' })
  await response.body?.cancel()
  return response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ')
}

/** Calls the host as its own page does. The channel of DSH's own API is `/api`. */
export async function callHost(url: string, channel: string, method: string, payload: unknown = {}): Promise<unknown> {
  const cookie = await signIn(url)
  const response = await fetch(new URL(`${channel}/${method}`, url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(cookie ? { cookie } : {}) },
    body: JSON.stringify({ type: 'client-request', rpcId: '1', method, payload }),
  })
  const result = response.ok ? (await response.json()).result : { error: { message: `HTTP ${response.status}` } }
  if (result.ok) return result.value
  throw failed('HOST_REFUSED', `The host refused ${method}: ${result.error.message}`, 'Try the locked host.')
}

/** With a workspace, the page opens ready for a prompt. Adding one that is there changes nothing. */
export async function addWorkspace(url: string, path: string): Promise<void> {
  await callHost(url, '/api', 'workspace.create', { path })
}

export async function setLocale(url: string, locale: string): Promise<void> {
  await callHost(url, '/api', 'settings.update', { ns: 'locale', patch: { preference: locale } })
}
