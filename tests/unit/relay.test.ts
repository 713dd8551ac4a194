import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { HEALTH_PATH, startRelay } from '../../src/stack/container/relay.ts'
import { listen } from '../../src/util/http.ts'

async function relayed(query = '') {
  const seen = []
  const server = createServer((request, response) => {
    if (request.url === '/?token=theirs') {
      return response.writeHead(303, { 'set-cookie': `dsh-auth=${request.headers.host}; HttpOnly` }).end()
    }
    seen.push(request)
    request.pipe(response)
  })
  new WebSocketServer({ server }).on('connection', (socket, request) => {
    seen.push(request)
    socket.on('message', (data) => socket.send(data))
  })
  const upstream = await listen(server)
  const state = { trouble: undefined }
  const relay = await startRelay({
    port: 0,
    bind: '127.0.0.1',
    accepts: (token) => token === 'sesame',
    upstream: () => (state.trouble ? undefined : `http://127.0.0.1:${upstream.port}${query}`),
    trouble: async () => state.trouble,
  })
  onTestFinished(async () => void (await Promise.all([relay[Symbol.asyncDispose](), upstream[Symbol.asyncDispose]()])))
  const url = `http://127.0.0.1:${relay.port}`
  const login = await fetch(`${url}/?token=sesame`, { redirect: 'manual' })
  return { url, seen, state, login, cookie: login.headers.get('set-cookie').split(';')[0] }
}

test('the URL is exchanged for a cookie, and neither reaches the host', async () => {
  const { url, seen, login, cookie } = await relayed()
  expect([login.status, login.headers.get('location')]).toEqual([303, '/'])
  expect(login.headers.get('set-cookie')).toContain('HttpOnly')

  const headers = { cookie: `theirs=1; ${cookie}`, referer: `${url}/?token=sesame` }
  expect(await (await fetch(`${url}/api/x`, { method: 'POST', body: 'ping', headers })).text()).toBe('ping')
  const socket = new WebSocket(url, { headers })
  await once(socket, 'open')
  socket.send('pong')
  expect(String((await once(socket, 'message'))[0])).toBe('pong')

  expect(seen.map((request) => request.headers.cookie)).toEqual(['theirs=1', 'theirs=1'])
  expect(JSON.stringify(seen.map((request) => [request.url, request.headers]))).not.toContain('sesame')
})

test("a host with a token of its own is signed in to, under the browser's Host header", async () => {
  const { url, seen, cookie } = await relayed('/?token=theirs')
  expect((await fetch(url, { headers: { cookie } })).headers.get('set-cookie')).toBeNull()
  await once(new WebSocket(url, { headers: { cookie } }), 'open')
  expect(seen.map((request) => request.headers.cookie)).toEqual(Array(2).fill(`dsh-auth=${new URL(url).host}`))
})

test('no token, a wrong one, or a page on another port: 401, and the host sees nothing', async () => {
  const { url, seen, cookie } = await relayed()
  for (const headers of [{}, { cookie: `${cookie}x` }, { cookie, origin: 'http://127.0.0.1:1' }]) {
    const response = await fetch(`${url}/?token=wrong`, { headers })
    expect([response.status, await response.text()]).toEqual([
      401,
      expect.stringContaining('docker compose logs dsh-web'),
    ])
    await expect(once(new WebSocket(url, { headers }), 'open')).rejects.toThrow('401')
  }
  expect(seen).toEqual([])
})

test('a socket that is reset, at either end, ends that connection alone', async () => {
  const { url, seen, cookie } = await relayed()
  for (const end of ['page', 'host']) {
    const socket = new WebSocket(url, { headers: { cookie } }).on('error', () => {})
    const [[{ socket: ofPage }]] = await Promise.all([once(socket, 'upgrade'), once(socket, 'open')])
    const ofHost = seen.at(-1).socket
    ;(end === 'page' ? ofPage : ofHost).resetAndDestroy()
    await expect.poll(() => ofPage.destroyed && ofHost.destroyed).toBe(true)
  }
  expect((await fetch(url + HEALTH_PATH)).status).toBe(200)
})

test('health and the page both say what is wrong', async () => {
  const { url, state, cookie } = await relayed()
  expect((await fetch(url + HEALTH_PATH)).status).toBe(200)
  state.trouble = 'row "x" failed'
  for (const path of [HEALTH_PATH, '/']) {
    const response = await fetch(url + path, { headers: { cookie } })
    expect([response.status, await response.text()]).toEqual([503, expect.stringContaining('row "x" failed')])
  }
})
