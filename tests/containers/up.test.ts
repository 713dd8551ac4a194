import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { connect, createServer as createTcpServer } from 'node:net'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { listen, splice } from '../../src/util/http.ts'
import { ask, openChat } from '../support/browser.ts'
import { attachDebugger } from '../support/devtools.ts'
import { nvidiaSmiFolder } from '../support/gpu.ts'
import { ROOT, read, tempDir, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'
import { dockerMachine, onAnyHost } from './support/stack.ts'

async function machineWithGpu(csv, env = {}) {
  const machine = await dockerMachine(env)
  machine.env.PATH = nvidiaSmiFolder(csv) + delimiter + machine.env.PATH
  const up = async (args = [], options = {}) => {
    const result = await machine.cli(['up', ...args], options)
    if (result.status !== 0) throw new Error(result.output)
    return { ...result, url: /Open (\S+)\n$/.exec(result.stdout)[1] }
  }
  return {
    ...machine,
    up,
    running: () => machine.docker('ps', '--filter', `name=${machine.stack}`, '--format', '{{.Names}}'),
  }
}

/** Unpacks the package into a plugin's own repository, and returns its command. */
function installPacked(dir) {
  const installed = join(dir, 'node_modules/dsh-dev-platform')
  mkdirSync(installed, { recursive: true })
  // This checkout is built already. tests/outside has a pack that builds.
  const folder = tempDir()
  const pack = ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder]
  const tarball = join(folder, execFileSync('npm', pack, { cwd: ROOT, encoding: 'utf8' }).trim())
  execFileSync('tar', ['-xzf', tarball, '--strip-components=1', '-C', installed])
  // These tests may have no registry in reach, so its dependencies are this checkout's.
  symlinkSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'))
  return [process.execPath, join(installed, 'bin/dsh-dev')]
}

test('two plugins, one on the packed package, share a model server, which goes with the last of them', async () => {
  const machine = await machineWithGpu(undefined, { DSH_PORT: undefined })
  const first = { cwd: copyOfHello(onAnyHost()) }
  const second = { cwd: writePlugin({ body: toolSource('second'), files: onAnyHost('env: [WANTED]') }) }
  const one = await machine.up([], { ...first, env: { VLLM_MAX_MODEL_LEN: '16384' } })
  expect(one.stderr).toMatch(
    /Model: llama\.cpp on the CPU: there is no NVIDIA GPU[^]*vllm: loading the weights[^]*vllm: ready/,
  )
  const weights = writeFiles(join(machine.home, `.${machine.stack}-models`), { blob: 'weights' })
  const packed = installPacked(second.cwd)
  const two = await machine.run([...packed, 'up', '--json'], { ...second, env: { WANTED: 'passed on' } })
  expect(two.status, two.output).toBe(0)
  expect(two.stderr).toContain('the CPU server that is running, with 16384 tokens')
  expect(machine.running().match(/vllm/g)).toHaveLength(1)
  const web = machine
    .running()
    .split('\n')
    .find((name) => /-plugin-\w+-dsh-web/.test(name) && !name.includes('my-plugin'))
  expect(machine.docker('exec', web, 'printenv', 'WANTED')).toContain('passed on')
  expect(machine.docker('exec', web, 'cat', '/data/home/profiles/web/cordis.patch.yml')).toContain(
    'contextWindow: 16384',
  )
  expect(await ask(await openChat(one.url), 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')

  expect((await machine.up([], first)).url).toBe(one.url)
  expect(await machine.cli(['up'], { ...first, env: { LLAMA_MODEL_ID: 'stand-in/other' } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(web),
  })
  expect(await machine.cli(['compose', 'exec', 'dsh-test', 'sh', '-c', 'cat index.js; exit 4'], second)).toMatchObject({
    status: 4,
    stdout: expect.stringContaining('second ran'),
  })
  expect((await machine.cli(['compose', 'up', '-d'], first)).status).toBe(0)
  expect(machine.running().match(/vllm/g)).toHaveLength(1)
  const status = await machine.cli(['status', '--json'], first)
  expect(JSON.parse(status.stdout)).toMatchObject({
    ok: true,
    url: one.url,
    services: [{ name: 'dsh-test' }, { name: 'dsh-web' }, { name: 'vllm' }],
  })
  expect((await machine.cli(['logs', 'vllm'], first)).stdout).toMatch(/^vllm +\| srv load_model/)
  const following = machine.startCli(['logs', '-f'], first)
  await following.next(/dsh-web +\| Open/)
  expect((await following.stop('SIGINT')).status).toBe(0)
  expect(
    (await machine.cli(['doctor'], { ...first, env: { LLM_BASE_URL: `http://127.0.0.1:${machine.env.VLLM_PORT}` } }))
      .stdout,
  ).toMatch(/ok +Docker [^]*ok +Model port[^]*FAIL +Model length/)

  expect((await machine.cli(['down'], first)).stdout).toContain('The model server stays up')
  expect(await ask(await openChat(JSON.parse(two.stdout).url), 'call second')).toContain('second ran')
  expect((await machine.cli(['down', '--volumes'])).stderr).toContain('--plugin')
  expect((await machine.run([...packed, 'down', '--volumes'], second)).stdout).toContain('vllm')
  expect(machine.running()).toBe('')
  expect((await machine.cli(['status'], first)).status).toBe(1)
  const volumes = machine.docker('volume', 'ls', '-q', '--filter', `name=${machine.stack}`)
  expect(volumes.match(/\S+web-data/g)).toEqual([expect.stringContaining('my-plugin')])
  expect(read(weights, 'blob')).toBe('weights')
  expect((await machine.cli(['down', '--weights'], first)).stdout).toContain('Deleted the weights')
  expect(existsSync(weights)).toBe(false)
})

test('with plain Compose, the model and the Web UI start and stop in either order', async () => {
  const { compose, cli, webUrl, running } = await machineWithGpu()
  const model = (...args) => compose(['-f', 'compose.cpu.yml', ...args])
  await compose(['up', '-d', '--wait', 'dsh-web'])
  expect(await cli(['status'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/model +missing[^]*Open http/),
  })
  await model('up', '-d', '--wait')
  await model('down')
  await model('up', '-d', '--wait')
  expect(await ask(await openChat(await webUrl()), 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')
  expect(await cli(['status'])).toMatchObject({ status: 0, stdout: expect.stringContaining(await webUrl()) })
  await compose(['down'], { env: { MODEL_SERVER: 'cpu' } })
  expect(running()).toBe('')
})

test('a server on the Docker host is reached as host.docker.internal, under a debugger; localhost is explained', async () => {
  const machine = await machineWithGpu()
  const model = await startModel()
  const { port } = new URL(model.baseUrl)
  const refused = await machine.cli(['up'], { env: { LLM_BASE_URL: `http://localhost:${port}` } })
  expect([refused.status, refused.stderr]).toEqual([
    2,
    expect.stringContaining(`LLM_BASE_URL=http://host.docker.internal:${port}/v1`),
  ])
  const plain = await machine.tryCompose(['run', '--rm', 'dsh-web'], {
    env: { LLM_BASE_URL: `http://localhost:${port}` },
  })
  expect([plain.status, plain.output]).toEqual([2, expect.stringContaining('the container itself')])

  const { url, output } = await machine.up(['--inspect-brk'], {
    env: { LLM_BASE_URL: `http://host.docker.internal:${port}` },
  })
  expect(output).toMatch(/Model: the external server[^]*From the container.*does not answer.*bridge address/)
  const [, debuggerUrl] = /Debugger listening on (\S+)/.exec(output)
  await expect(attachDebugger(debuggerUrl.replace(/\?.*/, ''))).rejects.toThrow(/401|hang up/)
  const client = await attachDebugger(debuggerUrl)
  await client.send('Runtime.runIfWaitingForDebugger')
  await client.paused()
  await client.send('Debugger.resume')
  await machine.startCli(['logs', '-f', 'dsh-web']).next(/Started in/)
  const bridge = machine
    .docker('network', 'inspect', 'bridge', '--format', '{{(index .IPAM.Config 0).Subnet}}')
    .replace(/0\/\d+$/, '1')
  await using _onBridge = await listen(
    createTcpServer((socket) => splice(socket, connect(Number(port), '127.0.0.1'))),
    Number(port),
    bridge,
  )
  expect(await ask(await openChat(url), 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')
  expect(machine.running()).not.toContain('vllm')
})

test.each([
  [
    'too little VRAM',
    '0, NVIDIA GeForce RTX 2060, 580.82.07, 6144, 6000, 7.5',
    ['--model', 'gpu'],
    {},
    /Out of VRAM.*\nUse a GPU with 8 GB/,
  ],
  [
    'an old driver',
    '0, NVIDIA A10, 535.183.01, 23028, 22500, 8.6',
    ['--model', 'gpu'],
    {},
    /driver 535\S+ is too old.*\nUpdate it to R580/,
  ],
  [
    'no toolkit',
    '0, NVIDIA GeForce RTX 4060, 590.10, 8188, 7900, 8.9',
    [],
    {},
    /vLLM on the GPU.*19456 tokens.*0\.90[^]*Likely cause:.*Container Toolkit/,
  ],
  [
    'a server that dies',
    undefined,
    [],
    { LLAMA_MODEL_ID: 'stand-in/too-big' },
    /vllm failed: it exited with status 1[^]*CUDA out of memory[^]*Likely cause: out of VRAM/,
  ],
])('%s gets its message', async (_name, csv, args, env, message) => {
  const { status, stderr } = await (await machineWithGpu(csv, env)).cli(['up', ...args])
  expect([status, stderr]).toEqual([3, expect.stringMatching(message)])
})

test('a port that is taken gets its message, and an unfit GPU gives way to the CPU', async () => {
  await using squatter = await listen(createServer())
  const machine = await machineWithGpu('0, NVIDIA A10, 535.183.01, 23028, 22500, 8.6', {
    DSH_PORT: String(squatter.port),
  })
  const { status, stderr } = await machine.cli(['up'])
  expect([status, stderr]).toEqual([
    3,
    expect.stringMatching(/on the CPU: the GPU cannot be used.*too old[^]*Likely cause: its port is taken/),
  ])
})

test('a plugin that throws is reported at once, through a Docker context', async () => {
  const machine = await machineWithGpu()
  const host = machine.docker('context', 'inspect', '--format', '{{.Endpoints.docker.Host}}')
  const plugins = join(machine.env.DOCKER_CONFIG, 'cli-plugins')
  Object.assign(machine.env, {
    DOCKER_CONFIG: writeFiles(join(machine.dir, 'docker'), { 'config.json': { cliPluginsExtraDirs: [plugins] } }),
    DOCKER_HOST: undefined,
  })
  machine.docker('context', 'create', 'mine', '--docker', `host=${host}`)
  machine.docker('context', 'use', 'mine')
  const { status, stderr } = await machine.cli(['up'], { cwd: writePlugin({ body: 'throw new Error("no luck")' }) })
  expect([status, stderr]).toEqual([1, expect.stringMatching(/dsh-web failed:[^]*no luck/)])
})
