import { existsSync, readdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { lockedVersion } from '../../src/host/store.ts'
import {
  ROOT,
  UNMEASURED,
  lockedEntry,
  newMachine,
  read,
  realRegistry,
  registryAt,
  sharedCaches,
  writeFiles,
} from '../support/machine.ts'
import { pack, writePlugin } from '../support/plugins.ts'
import { startRegistry } from '../support/registry.ts'

const noOwnDsh = { DSH_BIN: undefined }

test('the launcher brings its own Node and pnpm, and install says when its folder is not on PATH', async () => {
  const machine = newMachine(noOwnDsh)
  const PATH = machine.env.PATH.split(delimiter).slice(1).join(delimiter)
  expect((await machine.cli(['install'], { env: { PATH } })).stdout).toContain('.local/bin is not on PATH')

  const launcher = join(machine.home, '.local/bin/dsh')
  const bare = { env: { PATH: writeFiles(join(machine.dir, 'old'), { node: '#!/bin/sh\nexit 9' }) } }
  expect((await machine.run([launcher, '--version'], bare)).stdout.trim()).toBe(lockedVersion())
  expect((await machine.run([launcher, 'plugin', '--profile', 'web', '--version'], bare)).stdout).toMatch(/^11\./)
})

test("the user's own dsh is used and never replaced", async () => {
  const machine = newMachine(noOwnDsh)
  const calls = join(machine.dir, 'calls')
  const own = `#!/bin/sh\necho "$@" >>'${calls}'\nexec '${process.execPath}' '${lockedEntry()}' "$@"\n`
  writeFiles(machine.home, { '.local/bin/dsh': own })
  const installed = await machine.cli(['install'])
  expect(installed.stdout).toContain('Start it with: dsh web')
  expect(read(calls)).toContain('--no-open')
  await machine.cli(['uninstall'])
  expect(read(machine.home, '.local/bin/dsh')).toBe(own)
})

test('DSH_BIN is used, with no launcher; one that is missing or is something else is named', async () => {
  const machine = newMachine()
  expect((await machine.cli(['install'], { env: { DSH_BIN: lockedEntry() } })).status).toBe(0)
  expect(existsSync(join(machine.home, '.local'))).toBe(false)
  for (const [DSH_BIN, message] of [
    ['/no/such/dsh', 'does not exist'],
    ['false', 'does not answer --version'],
  ]) {
    const result = await machine.cli(['install'], { env: { DSH_BIN } })
    expect([result.status, result.stderr]).toEqual([3, expect.stringContaining(message)])
  }
})

function host(version, manifest, bin = '') {
  return pack(
    writePlugin({ name: '@deepseek-ai/dsh', manifest: { version, ...manifest }, files: { 'lib/bin.js': bin } }),
  )
}

test(
  'pinning the published host finds the very versions that the lock is known to boot with',
  { timeout: 300_000 },
  async () => {
    const machine = newMachine({ ...realRegistry, ...UNMEASURED })
    const script = `await (await import('${ROOT}/dist/host/pin.js')).pinHost('${lockedVersion()}', process.cwd())`
    const pinned = await machine.run([process.execPath, '--input-type=module', '-e', script])
    expect(pinned.status, pinned.output).toBe(0)
    const overrides = (dir) => parse(read(dir, 'pnpm-workspace.yaml')).overrides
    expect(overrides(machine.dir)).toMatchObject(overrides(join(ROOT, 'dev/host')))
  },
)

test('another version gets its dependencies at their floors, must boot, and stays the host of its home', async () => {
  const library = (version) =>
    pack(
      writePlugin({
        name: '@deepseek-ai/drifter',
        manifest: { version },
        files: { 'index.js': `export default '${version}'` },
      }),
    )
  const bin = `import version from '@deepseek-ai/drifter'
    if (version !== '1.0.1') throw new Error('drifted to ' + version)
    if (process.argv[2] === '--version') console.log('5.0.0')
    else await import(${JSON.stringify(lockedEntry())})`
  await using registry = await startRegistry([
    ...['1.0.0', '1.0.1', '1.9.0'].map(library),
    host('5.0.0', { dependencies: { '@deepseek-ai/drifter': '^1.0.1' } }, bin),
  ])
  const machine = newMachine({ ...noOwnDsh, ...registryAt(registry.url) })
  machine.env.XDG_CACHE_HOME = join(machine.dir, 'cache')
  const installed = await machine.cli(['install', '--host-version', 'latest'])
  expect([installed.status, installed.stderr]).toEqual([0, expect.stringContaining('Checking that DSH 5.0.0 boots')])
  expect((await machine.run(['dsh', '--version'])).stdout.trim()).toBe('5.0.0')
  expect((await machine.cli(['install'])).stdout).toContain('on DSH 5.0.0')

  writeFiles(machine.dshHome, { 'sessions/one': '' })
  const moved = await machine.cli(['install', '--host-version', lockedVersion()], { env: sharedCaches })
  expect([moved.status, moved.stderr]).toEqual([2, expect.stringContaining('upgrade one way')])
})

test('a version that is unknown, does not resolve or does not boot is named, and no home is made', async () => {
  await using registry = await startRegistry([
    host('7.0.0', { dependencies: { '@deepseek-ai/dsh-lost': '^7.0.0' } }),
    host('8.0.0', {}, 'console.error("cannot start"); process.exit(1)'),
  ])
  const machine = newMachine(registryAt(registry.url))
  const env = { XDG_CACHE_HOME: join(machine.dir, 'cache') }
  const attempt = async (version) => {
    const { status, stderr } = await machine.cli(['install', '--host-version', version], { env })
    return [status, stderr]
  }
  expect(await attempt('6.0.0')).toEqual([2, expect.stringContaining('not a published version')])
  expect(await attempt('../../x')).toEqual([2, expect.stringContaining('not a published version')])
  expect(await attempt('7.0.0')).toEqual([3, expect.stringContaining('the registry has no @deepseek-ai/dsh-lost')])
  expect(await attempt('8.0.0')).toEqual([3, expect.stringMatching(/cannot drive DSH 8\.0\.0[^]*cannot start/)])
  expect(readdirSync(join(env.XDG_CACHE_HOME, 'dsh-dev/hosts'))).toEqual(['8.0.0'])
  expect(existsSync(machine.dshHome)).toBe(false)
})

test('an interrupted host install leaves no half host, and two at once make one', { timeout: 400_000 }, async () => {
  const machine = newMachine({ ...noOwnDsh, ...realRegistry, ...UNMEASURED })
  const env = { XDG_CACHE_HOME: join(machine.dir, 'cache') }
  const hosts = join(env.XDG_CACHE_HOME, 'dsh-dev/hosts')
  const first = machine.startCli(['types'], { env })
  await expect
    .poll(() => existsSync(hosts) && readdirSync(hosts).some((name) => existsSync(join(hosts, name, 'node_modules'))))
    .toBe(true)
  expect((await first.stop('SIGINT')).status).toBe(130)
  expect(readdirSync(hosts)).toEqual([])

  const both = await Promise.all([machine.dir, machine.home].map((cwd) => machine.cli(['types'], { env, cwd })))
  expect(both.map((result) => result.status)).toEqual([0, 0])
  expect(both.filter((result) => result.stderr.includes('Installing DSH'))).toHaveLength(1)
  expect(readdirSync(hosts)).toHaveLength(1)
})
