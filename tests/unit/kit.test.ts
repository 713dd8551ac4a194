import { createServer } from 'node:http'
import { expect, test } from 'vitest'
import { serveChannel } from '../../src/kit/index.ts'
import { listen } from '../../src/util/http.ts'

test("a channel answers only a signed-in page's calls, passes errors on, and hears of a caller that leaves", async () => {
  const http = createServer()
  const asked = Promise.withResolvers()
  const left = Promise.withResolvers()
  const context = {
    effect: (start) => start(),
    webServer: { register: ({ handler }) => http.on('request', handler) },
    connection: { requestRejection: ({ headers }) => (headers.cookie ? undefined : 401) },
  }
  serveChannel(context, '/mine', (endpoint, payload, signal) => {
    if (endpoint === 'echo') return payload
    if (endpoint === 'fail') throw new Error('no')
    signal.addEventListener('abort', () => left.resolve('aborted'))
    asked.resolve()
    return left.promise
  })
  await using server = await listen(http)
  const headers = { cookie: 'a', 'content-type': 'application/json' }
  const post = (body, more) => fetch(`http://127.0.0.1:${server.port}/mine`, { method: 'POST', headers, body, ...more })

  expect((await (await post('{"method":"echo","payload":1}')).json()).result).toEqual({ ok: true, value: 1 })
  expect((await (await post('{"method":"fail"}')).json()).result).toMatchObject({ ok: false, error: { message: 'no' } })
  const refused = [post('{}', { headers: {} }), post('{}', { headers: { cookie: 'a' } }), post('{')]
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([401, 404, 400])
  const caller = new AbortController()
  post('{"method":"wait"}', { signal: caller.signal }).catch(() => {})
  await asked.promise
  caller.abort()
  expect(await left.promise).toBe('aborted')
})

const OWNER = { principal: { kind: 'owner' } }
const byCookie = ({ headers }) =>
  headers.cookie ? { peer: { principal: { kind: headers.cookie } } } : { rejection: 401 }
const handleOpenly = (_channel, _handler) => expect.unreachable('the host was taken for one with no sign-in')

test.each([
  ['admits callers', { admit: byCookie }, undefined, [200, 403, 401]],
  ['has both methods', { admit: byCookie, requestRejection: () => undefined }, undefined, [200, 403, 401]],
  ["passes the caller's peer", { admit: () => expect.unreachable('it throws there') }, OWNER, [200, 200, 200]],
  ['cannot be asked at all', {}, undefined, [401, 401, 401]],
  ['answers in a shape that is not known', { admit: () => ({ refused: true }) }, undefined, [401, 401, 401]],
])(
  'on a host that %s, a channel serves only a caller that the host has signed in',
  async (_host, methods, peer, statuses) => {
    const http = createServer()
    const register = ({ handler }) => http.on('request', (request, response) => handler(request, response, peer))
    const connection = { rpc: { handle: handleOpenly }, ...methods }
    serveChannel({ effect: (start) => start(), webServer: { register }, connection }, '/mine', () => 'served')
    await using server = await listen(http)
    const post = async (cookie) => {
      const headers = { cookie, 'content-type': 'application/json' }
      return (await fetch(`http://127.0.0.1:${server.port}/mine`, { method: 'POST', headers, body: '{"method":"a"}' }))
        .status
    }
    expect(await Promise.all(['owner', 'share-viewer', ''].map(post))).toEqual(statuses)
  },
)
