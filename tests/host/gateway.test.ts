import { once } from 'node:events'
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { bridgeLaunch } from '../../src/connector/index.ts'
import { startedBy } from '../../src/util/process-tree.ts'
import { TOKEN, folderOutsideTmp, gatewayMachine, officialClient, promptsIn, rawSocket } from '../support/gateway.ts'
import { CLI, HOST_MEASURED, isRunning, newMachine } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'

const codeOf = (promise) =>
  promise.then(
    () => 'resolved',
    (error) => error.code,
  )
const runtimesOf = (gateway) =>
  startedBy(gateway.pid)
    .filter(({ command }) => command.includes('--profile sdk'))
    .map(({ pid }) => pid)

test.each([undefined, 'short'])('with the token %s it does not start', async (GATEWAY_TOKEN) => {
  expect(await newMachine({ GATEWAY_TOKEN }).cli(['gateway'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('openssl rand'),
  })
})

test('it does not start under a package manager that holds the token', async () => {
  const cwd = writePlugin({ manifest: { scripts: { serve: `node ${CLI} gateway` } } })
  expect(await newMachine({ GATEWAY_TOKEN: TOKEN }).run(['npm', 'run', 'serve'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('node_modules/.bin/dsh-dev gateway'),
  })
})

test('the connector and the official client run greet; every failure is a typed error', async () => {
  const machine = await gatewayMachine(HOST_MEASURED)
  const gateway = await machine.startGateway()
  const pooled = runtimesOf(gateway)
  expect(await codeOf(gateway.connect({ token: `${TOKEN}x` }))).toBe('UNAUTHORIZED')
  await expect(once(new WebSocket(gateway.url), 'open')).rejects.toThrow('401')
  expect([runtimesOf(gateway), await gateway.health()]).toEqual([pooled, { ok: true, connections: 0, ready: 1 }])

  const gw = await gateway.connect()
  const heard = []
  const greeted = await gw.run('call greet {"name":"Ada"}', { onNotification: (event) => heard.push(event.type) })
  expect(greeted.finalResponse).toContain('Hello, Ada!')
  expect(greeted.events).toContainEqual(
    expect.objectContaining({
      sessionId: greeted.sessionId,
      type: 'tool/call',
      data: expect.objectContaining({ name: 'greet' }),
    }),
  )
  expect(heard.slice(-2)).toEqual(['turn/end', 'session/status'])

  await expect(gw.run('fail')).rejects.toMatchObject({
    code: 'TURN_FAILED',
    message: expect.stringContaining('no such model'),
  })
  expect((await gw.run('flood')).finalResponse).toHaveLength(1 << 20)
  expect((await gw.run('say a\u2028b')).finalResponse).toBe('heard a\u2028b')
  expect(await codeOf(gw.run('mute'))).toBe('EMPTY_RESPONSE')
  expect(await codeOf(gw.resumeSession('never-was'))).toBe('SESSION_NOT_FOUND')
  const stop = new AbortController()
  const hanging = codeOf(gw.run('hang', { sessionId: 'mine', signal: stop.signal }))
  await expect.poll(() => promptsIn(machine.model.requests.at(-1))).toEqual(['hang'])
  expect(await codeOf(gw.run('say late', { sessionId: 'mine', signal: AbortSignal.timeout(20) }))).toBe('ABORTED')
  stop.abort()
  expect(await hanging).toBe('ABORTED')
  const both = await Promise.all(['say a', 'say b'].map((prompt) => gw.run(prompt, { sessionId: 'mine' })))
  expect(both.map((result) => result.finalResponse)).toEqual(['heard a', 'heard a,b'])

  const { DeepSeekHarness } = await officialClient()
  await using official = new DeepSeekHarness({
    launch: bridgeLaunch({ url: gateway.url, token: TOKEN }),
    cwd: machine.tmp,
    provider: 'local',
    model: 'qwen3-4b-instruct',
  })
  expect((await official.run('call greet {"name":"Bo"}')).finalResponse).toContain('Hello, Bo!')
  expect((await official.run('say a\u2029b')).finalResponse).toBe('heard a\u2029b')

  const cutOff = codeOf(gw.run('hang'))
  const runtimes = runtimesOf(gateway)
  expect((await gateway.stop()).status).toBe(0)
  expect([await cutOff, (await gw.closed).message]).toEqual([
    'CONNECTION_CLOSED',
    expect.stringContaining('the gateway is stopping'),
  ])
  expect(runtimes.filter(isRunning)).toEqual([])
  expect(await codeOf(gateway.connect())).toBe('UNREACHABLE')
})

test('a pooled runtime is confined to the cwd that it is given, and has no token', async () => {
  const state = folderOutsideTmp()
  const gateway = await (await gatewayMachine({ XDG_STATE_HOME: state })).startGateway()
  const cwd = folderOutsideTmp()
  const other = folderOutsideTmp()
  const startedIn = join(/kept in (.*)\/home/.exec(gateway.seen.stderr)[1], 'workspace')
  const command = `touch inside '${other}/outside' '${startedIn}/outside'`
  await (await gateway.connect({ cwd })).run(`call bash ${JSON.stringify({ command, description: 'x' })}`)
  expect(
    [join(cwd, 'inside'), join(other, 'outside'), join(startedIn, 'outside')].map((path) => existsSync(path)),
  ).toEqual([true, false, false])
  const environment = await newMachine().run(['ps', 'eww', '-p', [gateway.pid, ...runtimesOf(gateway)].join()])
  expect([environment.stdout.includes('DSH_HOME='), environment.stdout.includes(TOKEN)]).toEqual([true, false])
})

test('a session has one owner across gateways, is handed over after a drop, and loses no reply to a kill', async () => {
  const machine = await gatewayMachine()
  const one = await machine.startGateway()
  const two = await machine.startGateway()
  const owner = await one.connect()
  const rival = await two.connect()
  await owner.run('say a', { sessionId: 's' })
  expect(await codeOf(rival.resumeSession('s'))).toBe('SESSION_BUSY')
  expect(await codeOf(rival.run('say intruder', { sessionId: 's' }))).toBe('SESSION_BUSY')

  const dropped = codeOf(owner.run('hang', { sessionId: 's' }))
  await expect.poll(() => promptsIn(machine.model.requests.at(-1)).at(-1)).toBe('hang')
  await Promise.all([owner.close(), rival.resumeSession('s')])
  expect(await dropped).toBe('CONNECTION_CLOSED')

  const runtimes = runtimesOf(two)
  rival.subscribe((event) => event.type === 'turn/end' && runtimes.forEach((pid) => process.kill(pid, 'SIGKILL')))
  await rival.run('say b', { sessionId: 's' }).catch(() => {})
  expect((await (await one.connect()).run('say c', { sessionId: 's' })).finalResponse).toBe('heard a,b,c')
  expect(machine.model.requests.at(-1).messages).toContainEqual(
    expect.objectContaining({ role: 'assistant', content: 'heard a,b' }),
  )

  const orphans = runtimesOf(one)
  await one.stop('SIGKILL')
  await expect.poll(() => orphans.filter(isRunning)).toEqual([])
})

test('the protocol: what is refused, and why a connection is closed', async () => {
  const gateway = await (await gatewayMachine({ GATEWAY_IDLE_MS: '1500', GATEWAY_MAX_CONNECTIONS: '1' })).startGateway()
  const { socket, request, frames, closed } = await rawSocket(gateway.url)
  const prompt = { sessionId: 's', contentBlocks: [{ type: 'text', text: 'hang' }] }
  expect((await request('session/prompt', prompt)).error.message).toContain('NOT_INITIALIZED')
  expect((await request('initialize', { provider: 'deepseek-official' })).error.message).toMatch(
    /providers are: local, qwen-token-plan\./,
  )
  expect((await request('initialize', { cwd: '/no/such' })).error.message).toContain('BAD_CWD')
  socket.send('not json')
  await request('initialize')
  expect(frames).toContainEqual(expect.objectContaining({ error: expect.objectContaining({ code: -32700 }) }))
  expect(await codeOf(gateway.connect())).toBe('GATEWAY_FULL')

  await request('session/prompt', prompt)
  await new Promise((resolve) => setTimeout(resolve, 3500))
  expect((await request('session/cancel', { sessionId: 's' })).result).toMatchObject({ cancelled: true })
  expect(await closed).toEqual([4000, 'idle for 1500 ms'])

  await expect.poll(gateway.health).toMatchObject({ connections: 0, ready: 1 })
  const greedy = await rawSocket(gateway.url)
  greedy.socket.send('x'.repeat(17 << 20))
  expect((await greedy.closed)[0]).toBe(1009)
})

test('a peer that has died is noticed, and its runtime is stopped', async () => {
  const gateway = await (await gatewayMachine({ GATEWAY_PING_MS: '500' })).startGateway()
  const taken = runtimesOf(gateway)
  const dead = await rawSocket(gateway.url, { autoPong: false })
  await gateway.next(/closed: no answer to a ping/)
  expect([(await dead.closed)[0], taken.map(isRunning)]).toEqual([1006, [false]])
})

test("a session that a dsh outside the gateway has open is busy, by the host's own lock", async () => {
  const machine = await gatewayMachine()
  const gateway = await machine.startGateway()
  await (await gateway.connect()).run('say a', { sessionId: 's' })
  // The gateway's own locks no longer see the owner.
  const locks = join(/kept in (.*)/.exec(gateway.seen.stderr)[1], 'session-locks')
  for (const name of readdirSync(locks)) rmSync(join(locks, name))
  await expect((await gateway.connect()).run('say b', { sessionId: 's' })).rejects.toMatchObject({
    code: 'SESSION_BUSY',
    message: expect.stringContaining('another DSH'),
  })
})
