import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bridgeLaunch, connectToGateway } from '../../src/connector/index.ts'
import { TOKEN, officialClient } from '../support/gateway.ts'
import { ROOT, THOROUGH, freePort } from '../support/machine.ts'
import { soak } from './support/soak.ts'
import { dockerMachine } from './support/stack.ts'

const SOAK_CONNECTIONS = THOROUGH ? 200 : 16

test(
  'the gateway starts with no model, serves both clients, survives a restart and a soak',
  { timeout: 1_200_000 },
  async () => {
    const machine = await dockerMachine({ GATEWAY_PORT: await freePort() })
    const sdk = (args, env = {}) =>
      machine.compose(['-f', 'compose.sdk.yml', ...args], { env, cwd: join(ROOT, 'dev/install') })
    const model = (...args) => machine.compose(['-f', 'compose.cpu.yml', ...args])
    const address = { url: `ws://127.0.0.1:${machine.env.GATEWAY_PORT}`, token: TOKEN }
    const health = () =>
      fetch(`http://127.0.0.1:${machine.env.GATEWAY_PORT}/healthz`).then(
        (response) => response.json(),
        () => ({}),
      )
    await sdk(['up', '-d', '--wait'], { GATEWAY_TOKEN: TOKEN })
    await model('up', '-d', '--wait')
    await expect(connectToGateway({ ...address, token: 'wrong' })).rejects.toMatchObject({ code: 'UNAUTHORIZED' })

    // For longer than it is between two health checks.
    const pry = `timeout 4 sh -c 'while :; do grep -as "$0" /proc/[0-9]*/environ && echo found; done' ${TOKEN}; echo looked`
    expect((await sdk(['exec', 'dsh-gateway', '/opt/opaque/env', '-i', 'sh', '-c', pry])).trim()).toBe('looked')

    const first = await connectToGateway(address)
    const { sessionId, finalResponse } = await first.run('call greet {"name":"Ada"}')
    expect(finalResponse).toContain('Hello, Ada!')
    const { DeepSeekHarness } = await officialClient()
    const official = new DeepSeekHarness({
      launch: bridgeLaunch(address),
      cwd: '/workspace',
      provider: 'local',
      model: 'qwen3-4b-instruct',
    })
    expect((await official.run('call greet {"name":"Bo"}')).finalResponse).toContain('Hello, Bo!')
    await official.close()

    await sdk(['restart'])
    expect((await first.closed).code).toBe('CONNECTION_CLOSED')
    await expect.poll(health).toMatchObject({ ok: true })
    const second = await connectToGateway(address)
    await second.resumeSession(sessionId)
    expect((await second.run('history', { sessionId })).finalResponse).toContain('Hello, Ada!')
    await second.close()

    const processes = async () => (await sdk(['exec', 'dsh-gateway', 'ps', '-eo', 'rss=,args='])).split('\n')
    const memory = async () => parseInt((await processes()).find((line) => /node \S+ container gateway/.test(line)))
    await soak(address, SOAK_CONNECTIONS / 4, 'warm')
    const warm = await memory()
    const outcomes = await soak(address, (SOAK_CONNECTIONS * 3) / 4, 'main')
    expect(Object.keys(outcomes)).toEqual(expect.arrayContaining(['completed', 'dropped', 'busy']))
    await expect.poll(async () => (await processes()).filter((line) => line.includes('--profile sdk')).length).toBe(2)
    const grown = (await memory()) - warm
    console.log('Soak:', outcomes, `gateway memory ${warm} KiB, then ${grown} KiB more`)
    expect(grown).toBeLessThan(20 * 1024)

    await model('down')
    expect(await health()).toMatchObject({ ok: true, connections: 0 })
    await model('up', '-d', '--wait')
    await sdk(['down'])
    expect(machine.docker('ps', '--filter', `name=${machine.stack}`, '--format', '{{.Names}}')).toBe(
      `${machine.stack}-vllm-1`,
    )
  },
)
