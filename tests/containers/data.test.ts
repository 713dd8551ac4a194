import { cpSync, globSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { ask, openChat } from '../support/browser.ts'
import { RELEASED, edit, freePort, newMachine, read, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'
import { releasedHello } from '../support/released.ts'
import { writeWorkspace } from '../support/workspace.ts'
import { ON_CPU, dockerMachine, onAnyHost } from './support/stack.ts'

async function expectSession(url, text) {
  const page = await openChat(url)
  await page.getByText('Scripted session').first().click()
  await page.getByText(text).first().waitFor()
  await page.close()
}

test('under plain Compose two plugins run side by side, and one goes with its volumes alone', async () => {
  const machine = await dockerMachine({ MODEL_SERVER: 'cpu' })
  const { compose, webUrl, cli } = machine
  const first = copyOfHello(onAnyHost())
  const second = writePlugin({ body: toolSource('second'), files: onAnyHost() })
  const one = { env: { PLUGIN_DIR: first } }
  const two = { env: { PLUGIN_DIR: second, DSH_PORT: await freePort() } }
  await compose(['up', '-d', '--wait', 'vllm', 'dsh-web'], one)
  await compose(['up', '-d', '--wait', 'dsh-web'], two)
  const page = await openChat(await webUrl(two))
  expect(await ask(page, 'call second')).toContain('second ran')
  await page.close()
  const sessions = (options) => compose(['exec', 'dsh-web', 'find', '/data/home', '-name', 'session*.jsonl*'], options)
  expect(await sessions(one)).toBe('')
  expect((await cli(['status'], { cwd: second })).status).toBe(0)

  machine.docker(
    'exec',
    '--user=0',
    (await compose(['ps', '-q', 'vllm'], one)).trim(),
    'touch',
    '/root/.cache/huggingface/blob',
  )
  await compose(['down', '--volumes'], one)
  expect(readdirSync(join(machine.home, `.${machine.stack}-models`))).toEqual(['blob'])
  await expectSession(await webUrl(two), 'second ran')

  await compose(['down'], two)
  renameSync(second, `${second}-moved`)
  const { stacks } = JSON.parse((await cli(['status', '--all', '--json'])).stdout)
  const own = stacks.filter(({ name }) => name.startsWith(machine.stack))
  expect(own).toMatchObject([{ state: 'down', pluginDir: second, isOrphan: true }])
  expect((await cli(['down', own[0].name, '--volumes'])).stdout).toContain('Deleted its sessions')
  expect(machine.docker('volume', 'ls', '-q', '--filter', `name=${machine.stack}`)).toBe('')
})

test("the first release's volumes open, on their own host, and its weights are kept", async () => {
  const model = await startModel()
  const old = newMachine({ DSH_BIN: undefined, LLM_BASE_URL: model.baseUrl })
  const cwd = releasedHello({ 'dsh-dev.yml': 'companions: []' })
  cpSync(cwd, join(old.dir, 'plugin'), { recursive: true })
  for (const folder of ['workspace', 'runner-keys']) mkdirSync(join(old.dir, folder))
  const role = old.startReleased(['container', 'web'], { env: { DSH_DEV_ROOT: old.dir } })
  const page = await openChat((await role.next(/http:\S+token=\w+(?=\n)/))[0])
  await ask(page, 'call greet {"name":"Old"}')
  await Promise.all([page.close(), role.stop()])

  // Its own Compose files make the volumes, which then get what its own container role wrote.
  const machine = await dockerMachine({ PLUGIN_DIR: cwd })
  const released = (args) => machine.compose([...ON_CPU, ...args], { cwd: RELEASED })
  await released(['create', '--no-build'])
  await released(['down'])
  const mounts = [
    `${old.dir}/data:/from`,
    `${machine.stack}_web-data:/data`,
    `${machine.stack}_model-weights:/weights`,
  ].flatMap((mount) => ['-v', mount])
  machine.docker(
    'run',
    '--rm',
    '--user=0',
    '--entrypoint=sh',
    ...mounts,
    'dsh-dev-web',
    '-c',
    'cp -a /from/. /data && chown -hR node /data && echo old > /weights/blob',
  )

  const { stdout, output } = await machine.cli(['up', '--json'])
  expect(JSON.parse(stdout), output).toMatchObject({ ok: true, project: machine.stack })
  const opened = await openChat(JSON.parse(stdout).url)
  expect(await ask(opened, 'call greet {"name":"New"}')).toContain('Hello, New!')
  const found = await machine.cli([
    'compose',
    'exec',
    'dsh-web',
    'sh',
    '-c',
    'cat /data/home/dsh-dev/web.json; find /data/home/sessions -name "session*.jsonl*"',
  ])
  expect(found.stdout).toContain(`"hostVersion": "${FIRST_HOST}"`)
  for (const path of globSync('sessions/*/*/session*.jsonl*', { cwd: join(old.dir, 'data/home') }))
    expect(found.stdout).toContain(path)
  await machine.cli(['down', '--volumes'])
  expect(read(machine.home, `.${machine.stack}-models/blob`)).toBe('old\n')
})

test('up serves a workspace, gives the URL while the model loads, and replaces a model that has changed', async () => {
  const machine = await dockerMachine()
  const root = writeWorkspace({
    'packages/speaker/compose.override.yml': 'services: { dsh-test: { environment: { MINE: mine } } }',
  })
  const WORKSPACE_DIR = join(machine.dir, 'new/work')
  const options = { cwd: join(root, 'packages/speaker'), env: { WORKSPACE_DIR } }
  const slow = machine.startCli(['up'], { ...options, env: { WORKSPACE_DIR, LLAMA_MODEL_ID: 'stand-in/slow' } })
  const [, url] = await slow.next(/when the model is ready: (\S+)\n/, 120_000)
  writeFiles(join(machine.home, `.${machine.stack}-models`), { loaded: '' })
  expect((await slow.done).stdout).toContain(url)

  const again = await machine.cli(['up'], options)
  expect([again.status, again.stderr]).toEqual([
    0,
    expect.stringContaining('Replacing the model server: it serves stand-in/slow'),
  ])
  edit(join(root, 'packages/words/src/index.ts'), 'alpha', 'beta')
  await expect.poll(async () => (await machine.cli(['logs', 'dsh-web'], options)).stdout).toContain('Reloaded')
  expect(await ask(await openChat(url), 'call speak')).toContain('I say beta!')
  const inRunner = await machine.cli(
    ['compose', 'exec', 'dsh-test', 'sh', '-c', 'echo $MINE > reports/mine && dsh-dev call speak'],
    options,
  )
  expect([inRunner.stdout, read(options.cwd, 'reports/mine')], inRunner.output).toEqual(['I say beta!\n', 'mine\n'])
  expect(statSync(WORKSPACE_DIR).uid).not.toBe(0)
})
