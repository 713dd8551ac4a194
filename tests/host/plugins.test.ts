import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { KEY, startAccount } from '../../examples/reactive-resume/tests/account.ts'
import { callHost } from '../../src/host/web-ui/requests.ts'
import {
  ANY_HOST,
  ROOT,
  THOROUGH,
  UNMEASURED,
  newMachine,
  read,
  realRegistry,
  sharedCaches,
  tempDir,
  writeFiles,
} from '../support/machine.ts'
import { asProject } from '../support/project.ts'
import { startDshWeb } from '../support/web.ts'

const HOSTS = THOROUGH ? ['--all-hosts'] : []

/** A copy of one of the repository's plugins, at the same depth: some of them import from src/. */
function copyOf(folder) {
  const root = tempDir()
  const dir = join(root, folder)
  cpSync(join(ROOT, folder), dir, {
    recursive: true,
    filter: (path) => !['lib', 'reports', 'node_modules'].includes(basename(path)),
  })
  for (const shared of ['src', 'templates']) symlinkSync(join(ROOT, shared), join(root, shared))
  if (folder.endsWith('codegraph')) {
    const libraries = join(sharedCaches.XDG_CACHE_HOME, 'dsh-dev/libraries')
    const installed = readdirSync(libraries)
      .map((name) => join(libraries, name, 'node_modules/@colbymchenry'))
      .find((path) => existsSync(path))
    mkdirSync(join(dir, 'node_modules'))
    symlinkSync(installed, join(dir, 'node_modules/@colbymchenry'))
  }
  return dir
}

test.each(['plugins/codegraph', 'examples/reactive-resume', 'examples/recowork'])(
  '%s passes its own tests, its journey, surface and check',
  { timeout: 400_000 },
  async (folder) => {
    const run = asProject(
      newMachine({ ...realRegistry, ...UNMEASURED, CI: 'true', RW_BIN: process.env.RW_BIN }),
      copyOf(folder),
    )
    for (const script of ['test:unit', 'test:e2e:replay', 'surface', 'check']) {
      const { status, output } = await run(script, script === 'check' ? HOSTS : [])
      expect(status, `${script}: ${output}`).toBe(0)
    }
  },
)

test('the watcher passes check', async () => {
  const { status, output } = await newMachine({ ...realRegistry, ...UNMEASURED }).cli([
    'check',
    ...HOSTS,
    '--plugin',
    join(ROOT, 'plugins/surface-watch'),
  ])
  expect(status, output).toBe(0)
})

test('reactive-resume: with no key it says what to set, a bad one fails at activation, and with a good one it passes check', async () => {
  const machine = newMachine(ANY_HOST)
  const cwd = copyOf('examples/reactive-resume')
  asProject(machine, cwd)
  writeFiles(cwd, { 'dsh-dev.yml': 'companions: []' })
  await machine.cli(['install'], { cwd })
  expect((await startDshWeb(machine)).seen.stderr).toMatch(/needs apiKey[^]*config: \{ apiKey: YOUR_KEY \}/)

  const { url } = await startAccount()
  writeFiles(cwd, {
    'dsh-dev.yml': `env: [K]\nconfig: { dsh-reactive-resume: { url: "${url}", apiKey: !!js process.env.K } }`,
  })
  const refused = await machine.cli(['call', 'resume_schema'], { cwd, env: { K: 'a-wrong-key' } })
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining('refuses the apiKey')])
  expect(refused.output).not.toContain('a-wrong-key')
  const surface = await machine.cli(['surface', '--baseline', 'with-key.json'], { cwd, env: { K: KEY } })
  expect([surface.status, surface.stdout]).toEqual([0, expect.stringContaining('MCP server resume')])
  const checked = await machine.cli(['check', ...HOSTS], { cwd, env: { K: KEY, ...realRegistry, ...UNMEASURED } })
  expect(checked.status, checked.output).toBe(0)
})

test("recowork-dsh setup keeps its own block beside the installer's, and adopts only when asked", async () => {
  const machine = newMachine(ANY_HOST)
  const cwd = copyOf('examples/recowork')
  asProject(machine, cwd)
  await machine.cli(['install'], { cwd })
  const patch = join(machine.dshHome, 'profiles/web/cordis.patch.yml')
  const setup = (...args) => machine.run([process.execPath, join(cwd, 'lib/setup.js'), 'setup', ...args])
  writeFiles(machine.dshHome, {
    'profiles/web/cordis.patch.yml': `${read(patch)}- id: dsh-recowork\n  config: { rwPath: /opt/rw }\n`,
  })
  const before = read(patch)
  const root = realpathSync(writeFiles(join(machine.dir, 'a: #root'), { keep: '' }))

  expect(await setup('--root', 'absent')).toMatchObject({ status: 2, stderr: expect.stringContaining('not a folder') })
  expect(await setup('--root', root)).toMatchObject({ status: 2, stderr: expect.stringContaining('--adopt-existing') })
  expect(read(patch)).toBe(before)
  expect((await setup('--root', root, '--adopt-existing')).status).toBe(0)
  expect(read(patch)).toContain('rwPath: "/opt/rw"')
  expect((await setup('--root', root)).stdout).toContain('says that already')
  expect((await machine.cli(['install'], { cwd })).status).toBe(0)

  const { url } = await startDshWeb(machine)
  expect((await callHost(url, '/dsh-recowork', 'overview')).roots).toEqual([{ root, workspaces: [] }])
})
