import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { installAsCheckDoes } from '../support/check.ts'
import { startDev } from '../support/dev.ts'
import { ANY_HOST, UNMEASURED, edit, newMachine, read, registryAt, tempDir, writeFiles } from '../support/machine.ts'
import { commitAll, pack, toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'
import { startRegistry } from '../support/registry.ts'
import { writeWorkspace } from '../support/workspace.ts'

const JOURNEY = `import { expect, test } from 'dsh-dev-platform/playwright'
test('it speaks', async ({ dsh }) => {
  dsh.model.script()
  expect(await dsh.send('call speak')).toHaveToolResult('speak', 'I say alpha!')
})`

test('in a pnpm workspace, one plugin uses the service of another, and dev follows both', async () => {
  const machine = newMachine()
  const root = writeWorkspace()
  const [speaker, words] = ['speaker', 'words'].map((name) => join(root, 'packages', name))
  const changes = commitAll(root)
  expect(await machine.cli(['call', 'speak'], { cwd: join(speaker, 'src') })).toMatchObject({
    status: 0,
    stdout: 'I say alpha!\n',
  })

  const dev = await startDev(machine, root)
  expect(changes()).toBe('')
  edit(join(words, 'src/index.ts'), 'alpha', 'beta')
  await dev.next(/Reloaded in/)
  edit(join(speaker, 'src/index.ts'), 'I say', 'I shout')
  await dev.next(/Reloaded in/)
  expect((await machine.cli(['call', '--dev', 'speak'], { cwd: root })).stdout).toBe('I shout beta!\n')
})

test('the gates and a browser test pass in such a workspace', { timeout: 300_000 }, async () => {
  const machine = newMachine(ANY_HOST)
  const root = writeWorkspace({
    'packages/speaker/tests/e2e/speak.spec.ts': JOURNEY,
    'packages/speaker/playwright.config.ts':
      "import { dshConfig } from 'dsh-dev-platform/playwright'\nexport default dshConfig()",
  })
  const speaker = join(root, 'packages/speaker')
  const changes = commitAll(root)
  const checked = await machine.cli(['check', '--json'], { cwd: root })
  expect(JSON.parse(checked.stdout), checked.output).toMatchObject({
    ok: true,
    plugins: [{ name: 'dsh-speaker' }, { name: 'dsh-words' }],
  })
  expect(checked.stdout).toContain('users must add dsh-words too')

  expect((await machine.cli(['surface', '--probe'], { cwd: speaker })).status).toBe(0)
  expect(read(speaker, '.dsh-dev/surface.json')).toContain('"speak"')

  asProject(machine, root)
  const journey = await machine.run(['npm', 'run', '--silent', 'e2e'], { cwd: speaker })
  expect(journey.status, journey.output).toBe(0)
  expect(changes()).toBe('')
})

const provider = () => writePlugin({ name: 'dsh-giver', row: 'giver', body: "ctx.provide('gift', 'a book')" })
const taker = (options = {}) =>
  writePlugin({ body: `ctx.inject(['gift'], (ctx) => ${toolSource('open', 'ctx.gift')})`, ...options })

test('--plugin repeats, in call and in a gate, and install links both', async () => {
  const machine = newMachine(ANY_HOST)
  const flags = ['--plugin', taker({ files: { 'dsh-dev.yml': 'companions: []' } }), '--plugin', provider()]
  expect(await machine.cli(['call', 'open', ...flags])).toMatchObject({ status: 0, stdout: 'a book\n' })
  expect((await machine.cli(['surface', ...flags])).stdout).toMatch(/^dsh-sample\n[^]*^dsh-giver\n/m)
  expect(read(flags[1], '.dsh-dev/surface.json')).toContain('"open"')
  expect((await machine.cli(['install', ...flags])).stdout).toContain('Linked dsh-sample, dsh-giver')
})

test('needs: a folder, a published package and a dependency are mounted; one that is absent is an error', async () => {
  const giver = provider()
  await using registry = await startRegistry([pack(giver)])
  const machine = newMachine({ ...ANY_HOST, ...registryAt(registry.url) })
  const needing = (spec) => taker({ files: { 'dsh-dev.yaml': `needs: [${JSON.stringify(spec)}]` } })
  const published = needing('dsh-giver@1')
  for (const cwd of [needing(giver), published, taker({ manifest: { dependencies: { 'dsh-giver': '1' } } })])
    expect(await machine.cli(['call', 'open'], { cwd })).toMatchObject({ status: 0, stdout: 'a book\n' })
  expect((await installAsCheckDoes(machine, published)).detail).toContain('users must add dsh-giver too')
  expect(await machine.cli(['call', 'open'], { cwd: needing('dsh-absent') })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('The plugin needs dsh-absent'),
  })
})

test('a bundle that inserts the rows of its dependencies gets each once', async () => {
  const files = {
    'packages/speaker/cordis.patch.yml':
      '- insert: [{ id: words, name: dsh-words }, { id: speaker, name: dsh-speaker }]',
  }
  const cwd = join(writeWorkspace(files), 'packages/speaker')
  const machine = newMachine(ANY_HOST)
  for (const args of [['call', 'speak'], ['check'], ['install']]) {
    const { status, output } = await machine.cli(args, { cwd })
    expect(status, output).toBe(0)
  }
})

test("a dependency's install script runs under the package manager's policy, in check too", async () => {
  const native = writeFiles(tempDir(), {
    'package.json': {
      name: 'native',
      version: '1.0.0',
      main: 'built.js',
      scripts: { install: 'cp source.txt built.js' },
    },
    'source.txt': "module.exports = 'compiled'",
  })
  await using registry = await startRegistry([pack(native)])
  const machine = newMachine({ ...ANY_HOST, ...registryAt(registry.url), XDG_DATA_HOME: tempDir() })
  const withPolicy = (isAllowed) =>
    writePlugin({
      head: "import word from 'native'",
      body: toolSource('say', 'word'),
      manifest: { dependencies: { native: '1.0.0' } },
      files: { 'pnpm-workspace.yaml': `allowBuilds: { native: ${isAllowed} }` },
    })
  expect((await machine.cli(['call', 'say'], { cwd: withPolicy(false) })).stderr).toContain('built.js')
  const { detail, evaluate } = await installAsCheckDoes(machine, withPolicy(true))
  expect(await evaluate("require('native')")).toBe('compiled\n')
  expect(detail).toContain('pnpm asks users about the install scripts of native')
})

test('surface sees each of two presets that cannot share a host', async () => {
  const machine = newMachine({ DSH_BIN: undefined, DSH_HOST_VERSION: FIRST_HOST })
  expect(
    (await machine.cli(['install'], { cwd: writePlugin({ files: { 'dsh-dev.yml': 'companions: []' } }) })).status,
  ).toBe(0)
  const exclusive = (name) => `export const inject = ['systemPrompt']
export function apply(ctx) {
  if (globalThis.holder) throw new Error('held by ' + globalThis.holder)
  globalThis.holder = '${name}'
  ctx.systemPrompt.section({ name: 'of-${name}', order: 150, text: 'I am ${name}.' })
}`
  for (const name of ['left', 'right'])
    writeFiles(join(machine.dshHome, '.agent-presets', name), {
      'agent.cordis.yml': '- { id: only, name: ./only.mjs }',
      'only.mjs': exclusive(name),
    })
  const { status, output } = await machine.cli(['surface', '--dsh-home', machine.dshHome])
  expect(status, output).toBe(0)
  expect(read(machine.dir, '.dsh-dev/surface.json')).toMatch(/I am left\.[^]*I am right\./)
})

test("uninstall takes back the grant for a catalog: range, and keeps the user's own", async () => {
  const machine = newMachine(UNMEASURED)
  const cwd = writeWorkspace()
  const home = join(machine.dir, 'home')
  const grants = join(home, 'profiles/web/compatibility.json')
  const run = async (command) => {
    const result = await machine.cli([command, '--dsh-home', home], { cwd })
    expect(result.status, result.output).toBe(0)
  }
  await run('install')
  const granted = JSON.parse(read(grants))
  expect(Object.values(granted)).toEqual([[defaultVersion()]])
  await run('install')
  const theirs = { 'dsh-other@1.0.0': ['0.2.0'] }
  writeFiles(dirname(grants), { 'compatibility.json': { ...granted, ...theirs } })
  await run('uninstall')
  expect(JSON.parse(read(grants))).toEqual(theirs)
})
