import { appendFileSync, existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { lockedVersions } from '../../src/host/acquire/locks.ts'
import { fetchSignedIn } from '../../src/host/web-ui/requests.ts'
import { ANY_HOST, edit, isRunning, newMachine, read, snapshot, writeFiles } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'
import { MANIFEST, THEIR_PATCH, modelsOffered, provider, providersRow, usedMachine } from '../support/used-home.ts'
import { startDshWeb } from '../support/web.ts'

/** What the host writes at every start, and the backups that a failure keeps. */
const BY_PRODUCTS = /profiles\/node_modules|cordis\.yml|\.dsh\/dsh-dev$/

test("the user's providers work beside ours, and so do those added later", async () => {
  const machine = usedMachine()
  const installed = await machine.cli(['install', '--json'])
  expect(installed.status, installed.output).toBe(0)
  expect(read(JSON.parse(installed.stdout).backup, 'cordis.patch.yml')).toBe(THEIR_PATCH)
  expect(read(machine.patch)).not.toContain('agent-default-model')
  expect(existsSync(join(machine.dshHome, 'settings.yaml'))).toBe(false)

  appendFileSync(machine.patch, provider('later', 'later-model'))
  const models = await modelsOffered(machine)
  expect(models).toEqual(
    expect.arrayContaining([
      'mine/my-model',
      'later/later-model',
      'local/qwen3-4b-instruct',
      'local/qwen3-4b-systemone',
    ]),
  )
  expect(models.some((model) => model.startsWith('qwen-token-plan/'))).toBe(true)

  expect((await machine.cli(['uninstall'])).stdout).toContain('Kept your edits')
  expect(read(machine.patch)).toBe(THEIR_PATCH + provider('later', 'later-model'))
  expect(read(machine.dshHome, 'profiles/web/package.json')).toBe(MANIFEST)
})

test('a dry run and a second run change no byte, and uninstall gives back the original ones', async () => {
  const machine = usedMachine(`\uFEFF${THEIR_PATCH.trimEnd().replaceAll('\n', '\r\n')}`)
  renameSync(machine.patch, join(machine.home, 'dotfile.yml'))
  symlinkSync(join(machine.home, 'dotfile.yml'), machine.patch)
  const original = snapshot(machine.home)

  const dry = await machine.cli(['install', '--dry-run'])
  expect(dry.stdout).toMatch(/^\+- id: "dsh-dev-models"$/m)
  expect(snapshot(machine.home)).toEqual(original)

  expect((await machine.cli(['install'])).status).toBe(0)
  expect(lstatSync(machine.patch).isSymbolicLink()).toBe(true)
  const installed = snapshot(machine.home)
  expect((await machine.cli(['install'])).stdout).toContain('Already linked')
  expect(snapshot(machine.home)).toEqual(installed)

  expect((await machine.run([join(import.meta.dirname, '../../dev/install/uninstall.sh')])).status).toBe(0)
  expect(snapshot(machine.home, /profiles\/node_modules|cordis\.yml|\.local$/)).toEqual(original)
  expect(existsSync(join(machine.home, '.local/bin/dsh'))).toBe(false)
})

test('clashes are refused; adopted, ours take over; uninstalled, theirs are back', async () => {
  const handRow =
    '- insert:\n    - id: hello\n      name: dsh-hello # mine\n      config: { greeting: Howdy, apiKey: hunter-in-a-row }\n'
  const machine = usedMachine(providersRow(provider('local', 'their-local'), provider('mine', 'my-model')) + handRow, {
    'profiles/web/package.json': { ...JSON.parse(MANIFEST), dependencies: { 'dsh-hello': '^0.0.1' } },
    'profiles/web/node_modules/dsh-hello/package.json': { name: 'dsh-hello', version: '0.0.1' },
  })
  const original = snapshot(machine.dshHome, BY_PRODUCTS)
  const refused = await machine.cli(['install'])
  expect(refused.status).toBe(2)
  expect(refused.stderr).toMatch(/provider "local"[^]*row "hello"[^]*dependency "dsh-hello"[^]*--adopt-existing/)
  expect(snapshot(machine.dshHome)).toEqual(original)

  const { stdout: preview } = await machine.cli(['install', '--adopt-existing', '--dry-run'])
  expect([preview.includes('Howdy'), preview.includes('hunter')]).toEqual([true, false])
  const adopted = await machine.cli(['install', '--adopt-existing'])
  expect(adopted.status, adopted.output).toBe(0)
  expect(read(machine.patch)).toContain('greeting: "Howdy"')
  const models = await modelsOffered(machine)
  expect(models).toEqual(expect.arrayContaining(['local/qwen3-4b-instruct', 'mine/my-model']))
  expect(models).not.toContain('local/their-local')
  expect((await machine.cli(['install'])).stdout).toContain('Already linked')

  // As after "dsh plugin add" of the published package.
  const modules = join(machine.dshHome, 'profiles/web/node_modules')
  rmSync(join(modules, 'dsh-hello'))
  writeFiles(modules, { 'dsh-hello/package.json': { name: 'dsh-hello', version: '0.0.1' } })
  const again = await machine.cli(['install', '--adopt-existing'])
  expect(again.status, again.output).toBe(0)

  await machine.cli(['uninstall'])
  expect(snapshot(machine.dshHome, /dsh-dev$|storages|credentials|profiles\/node_modules|cordis\.yml/)).toEqual(
    original,
  )
})

test("a clashing row in the home's own patch file is adopted too", async () => {
  const homePatch = '- insert: [{ id: hello, name: dsh-hello }]'
  const machine = usedMachine('[]', { 'cordis.patch.yml': homePatch }, ANY_HOST)
  expect((await machine.cli(['install'])).status).toBe(2)
  expect((await machine.cli(['install', '--adopt-existing'])).status).toBe(0)
  await machine.cli(['uninstall'])
  expect([read(machine.dshHome, 'cordis.patch.yml'), read(machine.patch)]).toEqual([homePatch, '[]'])
})

test('a plugin that stops the boot gets a one-line cause, and everything is put back', async () => {
  const machine = usedMachine()
  const original = snapshot(machine.dshHome)
  const result = await machine.cli(['install', '--plugin', writePlugin({ body: 'throw new Error("no luck")' })])
  expect(result.status).toBe(1)
  expect(result.stderr).toContain('row "sample" (dsh-sample) failed: no luck')
  expect(result.stderr).not.toMatch(/^\s+at /m)
  expect(snapshot(machine.dshHome, /\.dsh\/dsh-dev$/)).toEqual(original)
})

test('Ctrl-C during the trial boot leaves no home, process or temporary folder', async () => {
  const machine = newMachine(ANY_HOST)
  const pidFile = join(machine.dir, 'pid')
  const plugin = writePlugin({
    head: "import { writeFileSync } from 'node:fs'",
    body: `writeFileSync(${JSON.stringify(pidFile)}, String(process.pid)); await new Promise(() => {})`,
  })
  const installing = machine.startCli(['install', '--plugin', plugin])
  await expect.poll(() => existsSync(pidFile) && read(pidFile)).toBeTruthy()
  expect((await installing.stop('SIGINT')).status).toBe(130)
  expect(existsSync(machine.dshHome)).toBe(false)
  expect(isRunning(Number(read(pidFile)))).toBe(false)
  expect(readdirSync(machine.tmp).filter((name) => name.startsWith('dsh-dev-'))).toEqual([])
})

test('two installs at once take turns, and a second plugin replaces the first', async () => {
  const machine = usedMachine(THEIR_PATCH, {}, ANY_HOST)
  const results = await Promise.all([machine.cli(['install']), machine.cli(['install'])])
  expect(results.map((result) => result.status)).toEqual([0, 0])
  expect(read(machine.patch).match(/# >>> dsh-dev/g)).toHaveLength(1)

  const second = await machine.cli(['install', '--plugin', writePlugin({ name: '@scope/other' })])
  expect(second.stdout).toContain('Unlinked dsh-hello')
  expect(readdirSync(join(machine.dshHome, 'profiles/web/node_modules')).sort()).toEqual([
    '@scope',
    'dsh-codegraph',
    'dsh-dev-support',
  ])
})

test("says when settings.yaml overrides it, and keeps a user's row from inside the block, or from a rewritten file", async () => {
  const machine = usedMachine(
    '[]\n',
    {
      'settings.yaml': 'llm-pi-ai:\n  providers:\n    local:\n      baseURL: http://127.0.0.1:9/v2\n',
    },
    ANY_HOST,
  )
  expect((await machine.cli(['install'])).stdout).toContain('overrides baseURL of the provider "local"')
  const theirs = '- { id: tool-web, disabled: true }\n'
  edit(machine.patch, '# <<< dsh-dev', `${theirs}# <<< dsh-dev`)
  expect((await machine.cli(['install'])).status).toBe(0)
  expect(read(machine.patch)).toContain(`# <<< dsh-dev <<<\n${theirs}`)

  // As a settings page would: other quoting, and no comments.
  writeFiles(machine.dshHome, { 'profiles/web/cordis.patch.yml': stringify(parse(read(machine.patch))) })
  expect((await machine.cli(['uninstall'])).status).toBe(0)
  expect(parse(read(machine.patch))).toEqual(parse(theirs))
})

test.each([
  ['a window with no room', { LLM_CONTEXT_WINDOW: '8192' }, {}, 'no room to answer'],
  ['an output limit of one token', { LLM_MAX_TOKENS: '1' }, {}, 'no room to answer'],
  ['a URL with a password', { LLM_BASE_URL: 'http://me:hunter2@127.0.0.1:9/v1' }, {}, 'put the key in LOCAL_API_KEY'],
  [
    'broken YAML',
    {},
    { 'profiles/web/cordis.patch.yml': '- id: a\n  config: { key: "hunter2 }\n' },
    /cordis\.patch\.yml:\d is not valid YAML/,
  ],
  ['bare CRs', {}, { 'profiles/web/cordis.patch.yml': '# mine\r- { id: hmr, disabled: true }\r' }, 'bare CR'],
  ['a no-break space', {}, { 'profiles/web/cordis.patch.yml': '- id:\u00A0hmr\n  disabled: true\n' }, 'no-break space'],
  ['half a block', {}, { 'profiles/web/cordis.patch.yml': '# <<< dsh-dev <<<\n[]' }, 'missing marker'],
  ['a patch in UTF-16', {}, { 'profiles/web/cordis.patch.yml': Buffer.from('\uFEFF[]', 'utf16le') }, 'not UTF-8'],
  ['a record from the future', {}, { 'dsh-dev/web.json': { version: 99 } }, 'Update dsh-dev'],
])('refuses %s, changing nothing', async (_name, env, files, message) => {
  const machine = usedMachine(THEIR_PATCH, files)
  const original = snapshot(machine.dshHome)
  const result = await machine.cli(['install'], { env })
  expect([result.status, result.stderr]).toEqual([2, expect.stringMatching(message)])
  expect(result.output).not.toContain('hunter2')
  expect(snapshot(machine.dshHome)).toEqual(original)
})

test('refuses a home that another user owns', async () => {
  const machine = newMachine()
  let home = '/usr'
  if (process.getuid() === 0) {
    mkdirSync((home = machine.dshHome))
    await machine.run(['chown', '4321', home])
  }
  const result = await machine.cli(['install', '--dsh-home', home, '--json'])
  expect([result.status, JSON.parse(result.stdout).error.code]).toEqual([2, 'FOREIGN_HOME'])
})

test.each(lockedVersions())(
  "a profile that is a dotfile manager's link works on DSH %s and stays a link, and the launcher's Web UI wants a token",
  async (version) => {
    const machine = usedMachine(THEIR_PATCH, {}, { DSH_BIN: undefined, DSH_HOST_VERSION: version })
    const profile = join(machine.dshHome, 'profiles/web')
    const dotfiles = join(machine.home, 'dotfiles/web')
    mkdirSync(dirname(dotfiles))
    renameSync(profile, dotfiles)
    symlinkSync('../../dotfiles/web', profile)
    const before = snapshot(dotfiles)
    const installed = await machine.cli(['install'])
    expect(installed.status, installed.output).toBe(0)
    expect(JSON.stringify(snapshot(dotfiles))).not.toContain(machine.tmp)
    const dsh = await startDshWeb(machine)
    expect((await fetch(new URL(dsh.url).origin)).status).toBe(401)
    expect((await fetchSignedIn(dsh.url, '/')).status).toBe(200)
    expect((await dsh.stop()).stderr).not.toMatch(/error|did not activate/i)
    expect((await machine.cli(['uninstall'])).status).toBe(0)
    expect([lstatSync(profile).isSymbolicLink(), snapshot(dotfiles, /cordis\.yml|node_modules|fallback/)]).toEqual([
      true,
      before,
    ])
  },
)

test.each([
  ['\uFEFFLOCAL_API_KEY=hunter-two\n', /byte order mark, so DSH would not see LOCAL_API_KEY/],
  [Buffer.from('\uFEFFLOCAL_API_KEY=hunter-two\n', 'utf16le'), /UTF-16/],
  [Buffer.from('LOCAL_API_KEY=hunter-two\n', 'utf16le'), /UTF-16/],
])('a .env that DSH would misread is named', async (content, message) => {
  const { status, output } = await usedMachine('[]', { '.env': content }).cli(['install'])
  expect([status, output, output.includes('hunter')]).toEqual([2, expect.stringMatching(message), false])
})
