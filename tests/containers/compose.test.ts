import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ask, openChat } from '../support/browser.ts'
import { ROOT, edit, read, snapshot, writeFiles } from '../support/machine.ts'
import { copyOfHello } from '../support/plugins.ts'
import { ON_CPU, dockerMachine } from './support/stack.ts'

const DRIVE_WEB = `
import { readFileSync } from 'node:fs'
import { chromium } from '@playwright/test'
const browser = await chromium.launch({ executablePath: '/usr/bin/chromium' })
const page = await browser.newPage({ locale: 'en-US' })
await page.goto(readFileSync(process.env.HOME + '/dsh-web-url', 'utf8'))
await page.getByRole('textbox', { name: /Describe what|Message or run a task/ }).fill('call greet {"name":"Runner"}')
await page.getByRole('button', { name: 'Send message' }).click()
await page.getByText('Hello, Runner!').first().waitFor()
await page.screenshot({ path: 'reports/turn.png' })
await browser.close()
`

test.each([[[]], [['-f', 'compose.vllm.yml']], [['-f', 'compose.cpu.yml']], [ON_CPU]])(
  'the root and dev/install give the same stack for %j',
  async (files) => {
    const { compose } = await dockerMachine()
    const render = async (cwd) => {
      const { name, services, networks } = JSON.parse(await compose([...files, 'config', '--format', 'json'], { cwd }))
      return { name, services, networks }
    }
    const stack = await render(ROOT)
    expect(await render(join(ROOT, 'dev/install'))).toEqual(stack)
    for (const service of Object.values(stack.services)) {
      expect((service.ports ?? []).filter((port) => port.host_ip !== '127.0.0.1')).toEqual([])
      expect([service.privileged, service.depends_on]).toEqual([undefined, undefined])
    }
  },
)

test('the stack serves a turn to the host and to dsh-test, reloads a save, and refuses strangers', async () => {
  const plugin = copyOfHello({ 'drive.mjs': DRIVE_WEB })
  const owner = process.getuid() || 1000
  if (process.getuid() === 0) execFileSync('chown', ['-R', `${owner}:${owner}`, plugin])
  const before = snapshot(plugin, /\.dsh-dev$/)
  const { compose, webUrl, env } = await dockerMachine({ PLUGIN_DIR: plugin })
  const options = { cwd: join(ROOT, 'dev/install') }
  await compose([...ON_CPU, 'up', '-d', '--wait'], options)

  await compose(['exec', 'dsh-test', 'node', 'drive.mjs'])
  expect(statSync(join(plugin, 'reports/turn.png')).uid).toBe(owner)
  expect(snapshot(plugin, /reports|\.dsh-dev$/)).toEqual(before)
  for (const service of ['dsh-web', 'dsh-test'])
    expect((await compose(['exec', service, 'id', '-u'])).trim()).not.toBe('0')

  expect((await fetch(`http://127.0.0.1:${env.DSH_PORT}/`)).status).toBe(401)
  expect((await fetch(`http://127.0.0.1:${env.DSH_PORT}/.dsh-dev/health`)).status).toBe(401)
  const stranger =
    "fetch('http://dsh-web:3080/api/session.list', { method: 'POST' }).then((r) => console.log(r.status))"
  expect((await compose(['exec', 'vllm', 'node', '-e', stranger])).trim()).toBe('401')

  const url = await webUrl()
  const token = new URL(url).searchParams.get('token')
  const page = await openChat(url)
  expect(await ask(page, 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')
  writeFiles(plugin, { 'src/index.ts': read(plugin, 'src/index.ts').replace('name}!', 'name}, again!') })
  await expect.poll(() => compose(['logs', 'dsh-web'])).toMatch(/reloaded/i)
  expect(await ask(page, 'call greet {"name":"Bo"}')).toContain('Hello, Bo, again!')
  const whatTheAgentCanRead =
    'env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline; grep -rah . /data/home/dsh-dev /data/home/*.yaml /runner-keys'
  expect(await compose(['exec', 'dsh-web', 'sh', '-c', `(${whatTheAgentCanRead}) 2>&1; true`])).not.toContain(token)
})

test('the agent works in its workspace, and the stack keeps its data', async () => {
  const { compose, webUrl } = await dockerMachine({ PLUGIN_DIR: copyOfHello() })
  await compose([...ON_CPU, 'up', '-d', '--wait', 'vllm', 'dsh-web'])
  const page = await openChat(await webUrl())
  const bash = (command) => ask(page, `call bash ${JSON.stringify({ command, description: 'test' })}`)
  expect(await bash('echo kept > note.txt && echo wrote-$((6*7)); touch /data/escaped')).toMatch(/wrote-42[^]*denied/)
  await bash('echo "export function findMe() { return 77 }" > code.js')
  expect(await ask(page, 'call codegraph_init')).toContain('1 files')
  expect(await ask(page, 'call codegraph_explore {"query":"findMe"}')).toContain('return 77')

  await compose(['exec', 'dsh-web', 'sh', '-c', 'umask 077; echo "SOME_KEY: kept" > /data/home/.credentials.yaml'])
  await compose([...ON_CPU, 'down'])
  await compose(['up', '-d', '--wait', 'dsh-web'])
  const again = await openChat(await webUrl())
  await again.getByText('Scripted session').first().click()
  await again.getByText('findMe (function)').first().waitFor()
  expect(await compose(['exec', 'dsh-web', 'cat', '/data/home/.credentials.yaml', '/workspace/note.txt'])).toMatch(
    /SOME_KEY: kept\n[^]*kept\n$/,
  )
})

test.each([0, 4321])(
  'with uid %i as the owner, dsh-test passes on its status, and its results and URL arrive',
  async (owner) => {
    const plugin = copyOfHello()
    execFileSync('chown', ['-R', `${owner}:${owner}`, plugin])
    const { tryCompose, compose } = await dockerMachine({ PLUGIN_DIR: plugin })
    const results = ['reports', '.dsh-dev', 'tests/fixtures/model-tape'].map((folder) => `${folder}/node.txt`)
    const result = await tryCompose([
      'run',
      '--rm',
      'dsh-test',
      'sh',
      '-c',
      `node --version | tee ${results.join(' ')}; exit 5`,
    ])
    expect(result.status, result.output).toBe(5)
    for (const path of results)
      expect([read(plugin, path), statSync(join(plugin, path)).uid]).toEqual([
        expect.stringMatching(/^v26\./),
        owner || 1000,
      ])
    expect(existsSync(join(plugin, 'lib'))).toBe(false)

    edit(join(plugin, 'src/index.ts'), 'export function', 'export export')
    await compose(['up', '-d', '--wait', 'dsh-test'])
    for (const user of [[], ['--user', 'root']])
      expect(await compose(['exec', ...user, 'dsh-test', 'sh', '-c', 'cat ~/dsh-web-url'])).toContain('token=')
  },
)

test('a mirror and a proxy reach the containers, an override counts without -f, and a missing workspace is not made', async () => {
  const { compose, tryCompose, dir } = await dockerMachine({
    MODEL_SERVER: 'cpu',
    HF_ENDPOINT: 'http://mirror.invalid',
    HTTPS_PROXY: 'http://proxy.invalid',
  })
  const cwd = writeFiles(join(dir, 'files'), {
    'compose.override.yml': 'services: { dsh-web: { environment: { MINE: yes } } }',
  })
  for (const name of readdirSync(ROOT).filter((file) => /^compose(\.(cpu|parts))?\.yml$/.test(file)))
    cpSync(join(ROOT, name), join(cwd, name))
  const { services } = JSON.parse(await compose(['config', '--format', 'json'], { cwd }))
  expect(services.vllm).toMatchObject({
    command: expect.arrayContaining(['--cache-ram']),
    environment: { HF_ENDPOINT: 'http://mirror.invalid' },
  })
  expect(services['dsh-web'].environment.MINE).toBe('yes')
  for (const { environment } of Object.values(services))
    expect(environment).toMatchObject({
      HTTPS_PROXY: 'http://proxy.invalid',
      NO_PROXY: expect.stringContaining('vllm'),
    })

  const WORKSPACE_DIR = join(dir, 'absent')
  expect((await tryCompose(['up', '-d', 'dsh-web'], { env: { WORKSPACE_DIR } })).output).toContain('does not exist')
  expect(existsSync(WORKSPACE_DIR)).toBe(false)
})

test('the committed tape replays in dsh-test with no model server', async () => {
  const plugin = copyOfHello()
  const { compose } = await dockerMachine({ PLUGIN_DIR: plugin })
  expect(await compose(['run', '--rm', 'dsh-test', 'npm', 'run', 'test:e2e:replay'])).toMatch(/\d+ passed/)
  expect(await compose(['ps', '--all', '--services'])).not.toContain('vllm')
})
