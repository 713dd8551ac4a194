import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { connectToGateway } from '../../src/connector/index.ts'
import { newToken } from '../../src/host/inside/rows/sign-in.ts'
import { serveModel } from '../../src/model/server.ts'
import { DSH_DEV, makeFixture } from './fixture.ts'
import { ROUNDS, type Row, type Started, median, medians, peakMib, start, timed } from './measure.ts'

const CHUNKS = 500

const event = (delta: object, finish_reason: string | null = null): string =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`
/** With no pause between chunks: a real model's pace would hide any cost of the relay. */
const STREAM = `${event({ content: 'word ' }).repeat(CHUNKS)}${event({}, 'stop')}data: [DONE]\n\n`

/** `scale` is the number of callers at once, and the size of the pool. */
export async function benchGateway(scale: number): Promise<Row[]> {
  using fixture = await makeFixture(1)
  await using model = await serveModel({
    chat(_body, response) {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(STREAM)
    },
    modelNames: () => [],
  })
  const token = newToken()
  const env = {
    ...fixture.env,
    LLM_BASE_URL: model.baseUrl,
    GATEWAY_TOKEN: token,
    GATEWAY_POOL: String(scale),
    GATEWAY_MAX_CONNECTIONS: '32',
  }
  await using gateway = start([DSH_DEV, 'gateway', '--port', '0'], env, fixture.plugin)
  const url = await gateway.next(/ws:\S+(?=\n)/)
  const untilPoolIsFull = async (): Promise<void> => {
    do await sleep(500)
    while ((await (await fetch(`${url.replace('ws', 'http')}/healthz`)).json()).ready < scale)
  }
  const each = <T>(make: () => T): T[] => Array.from({ length: scale }, make)

  const state = join(fixture.root, 'state/dsh-dev/gateway')
  const home = join(state, readdirSync(state)[0] ?? '', fixture.host.version, 'home')
  let ids = 0
  const send = ({ child }: Started, method: string, params: object): void => {
    ids++
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ids, method, params })}\n`)
  }
  const spawnRuntime = async (): Promise<Started> => {
    const runtime = start([...fixture.host.command, '--profile', 'sdk'], { ...env, DSH_HOME: home }, fixture.root)
    send(runtime, 'initialize', {})
    await runtime.next(/serverInfo/)
    return runtime
  }

  const connecting = await medians({
    async cold() {
      await untilPoolIsFull()
      const began = performance.now()
      await using _runtime = await spawnRuntime()
      return performance.now() - began
    },
    async pooled() {
      await untilPoolIsFull()
      const began = performance.now()
      const callers = await Promise.all(
        each(async () => ({ caller: await connectToGateway({ url, token }), ms: performance.now() - began })),
      )
      await Promise.all(callers.map(({ caller }) => caller.close()))
      return median(callers.map(({ ms }) => ms))
    },
  })

  await untilPoolIsFull()
  const idleMib = await peakMib(async () => {})
  const callers = await Promise.all(each(() => connectToGateway({ url, token })))
  await untilPoolIsFull()
  const runtimes: Started[] = []
  while (runtimes.length < scale) runtimes.push(await spawnRuntime())
  const overStdio = (runtime: Started): Promise<unknown> => {
    send(runtime, 'session/prompt', { sessionId: `stdio-${ids}`, contentBlocks: [{ type: 'text', text: 'Go' }] })
    return lastLineOfTurn(runtime)
  }
  const runs = {
    relayed: () => timed(() => Promise.all(callers.map((caller) => caller.run('Go')))),
    stdio: () => timed(() => Promise.all(runtimes.map(overStdio))),
  }
  await medians(runs, 3)
  const turn = await medians(runs, ROUNDS * 3)
  const busyMib = await peakMib(runs.relayed, gateway.child.pid)
  await Promise.all([
    ...callers.map((caller) => caller.close()),
    ...runtimes.map((runtime) => runtime[Symbol.asyncDispose]()),
  ])
  return [
    {
      name: `Gateway, connect (${scale} at once)`,
      ms: connecting.pooled,
      baseline: 'cold spawn',
      baselineMs: connecting.cold,
      target: 0.05,
      peakMib: idleMib,
    },
    {
      name: `Gateway, streamed turn (${scale} at once)`,
      ms: turn.relayed,
      baseline: 'plain stdio',
      baselineMs: turn.stdio,
      target: 1.1,
      peakMib: busyMib,
    },
  ]
}

/** Parses every line, as any client must. */
function lastLineOfTurn({ child }: Started): Promise<void> {
  return new Promise((resolve) => {
    let rest = ''
    const read = (data: Buffer): void => {
      const lines = (rest + data).split('\n')
      rest = lines.pop() ?? ''
      if (!lines.map((line) => JSON.parse(line)).some(({ params }) => params?.status === 'idle')) return
      child.stdout.off('data', read)
      resolve()
    }
    child.stdout.on('data', read)
  })
}
