import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import {
  ROOT,
  UNMEASURED,
  lockedEntry,
  newMachine,
  read,
  realIndex,
  realRegistry,
  registryAt,
  tempDir,
  writeFiles,
} from '../support/machine.ts'
import { pack, writePlugin } from '../support/plugins.ts'
import { startRegistry } from '../support/registry.ts'

function host(version, manifest, bin = '') {
  return pack(
    writePlugin({ name: '@deepseek-ai/dsh', manifest: { version, ...manifest }, files: { 'lib/bin.js': bin } }),
  )
}

/** A machine with nothing in its cache. */
function coldMachine(env) {
  const machine = newMachine({ DSH_BIN: undefined, ...env })
  machine.env.XDG_CACHE_HOME = join(machine.dir, 'cache')
  const shelf = join(machine.env.XDG_CACHE_HOME, 'dsh-dev/hosts')
  return { ...machine, shelf, cached: () => (existsSync(shelf) ? readdirSync(shelf) : []) }
}

/** Puts programs that fail, or run `scripts`, in front of the machine's Python tools. */
function withPython(machine, scripts = {}) {
  const tools = ['python3', 'pip3', 'pip', 'micromamba'].map((name) => [
    name,
    `#!/bin/sh\n${scripts[name] ?? 'exit 1'}`,
  ])
  machine.env.PATH = writeFiles(tempDir(), Object.fromEntries(tools)) + delimiter + machine.env.PATH
}

test(
  'pinning the published host finds the very versions that the lock is known to boot with',
  { timeout: 300_000 },
  async () => {
    const machine = newMachine({ ...realRegistry, ...UNMEASURED })
    const script = `await (await import('${ROOT}/dist/host/acquire/pin.js')).pinHost('${FIRST_HOST}', process.cwd())`
    const pinned = await machine.run([process.execPath, '--input-type=module', '-e', script])
    expect(pinned.status, pinned.output).toBe(0)
    const overrides = (dir) => parse(read(dir, 'pnpm-workspace.yaml')).overrides
    expect(overrides(machine.dir)).toMatchObject(overrides(join(ROOT, 'dev/hosts', FIRST_HOST)))
  },
)

test('with no pip, a locked version comes from the registry, at its floors, and is tried first', async () => {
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
    process.argv[1] = ${JSON.stringify(lockedEntry())}
    process.getBuiltinModule('fs').writeFileSync(process.env.DSH_HOME + '/entry', process.argv[1])
    await (await import(process.argv[1])).runCli()`
  await using registry = await startRegistry([
    ...['1.0.0', '1.0.1', '1.9.0'].map(library),
    host(defaultVersion(), { dependencies: { '@deepseek-ai/drifter': '^1.0.1' } }, bin),
  ])
  const machine = coldMachine(registryAt(registry.url))
  withPython(machine)
  const installed = await machine.cli(['install', '--host-version', 'latest'])
  expect([installed.status, installed.stderr]).toEqual([
    0,
    expect.stringMatching(/There is no pip[^]*from the npm registry[^]*Checking that DSH 0\.2\.1-rc\.2 boots/),
  ])
  expect(machine.cached()).toEqual([defaultVersion()])
})

test('a version that cannot be had gets both causes, one that does not boot is named, and no home is made', async () => {
  await using registry = await startRegistry([
    host('7.0.0', { dependencies: { '@deepseek-ai/dsh-lost': '^7.0.0' } }),
    host('8.0.0', {}, 'console.error("cannot start"); process.exit(1)'),
  ])
  const machine = coldMachine(registryAt(registry.url))
  const attempt = async (version, env) => {
    const { status, stderr } = await machine.cli(['install', '--host-version', version], { env })
    return [status, stderr]
  }
  expect(await attempt('6.0.0')).toEqual([
    2,
    expect.stringMatching(/From the npm registry: .*not a published.*\n.*From its wheel: pip finds no/),
  ])
  expect(await attempt('../../x')).toEqual([2, expect.stringContaining('not a published version')])
  expect(await attempt('7.0.0')).toEqual([
    3,
    expect.stringMatching(/the registry has no @deepseek-ai\/dsh-lost.*\n.*pip finds no/),
  ])
  expect(await attempt('8.0.0')).toEqual([3, expect.stringMatching(/cannot drive DSH 8\.0\.0[^]*cannot start/)])
  expect(await attempt('6.0.0', registryAt('http://127.0.0.1:9/'))).toEqual([
    3,
    expect.stringMatching(/registry did not answer.*\n.*its index does not answer/),
  ])
  expect([machine.cached(), existsSync(machine.dshHome)]).toEqual([['8.0.0'], false])
})

test('a wheel that is not the locked one is never run', async () => {
  const links = tempDir()
  const info = 'deepseek_harness_runtime_bin-0.2.1rc2'
  writeFiles(links, {
    [`${info}.dist-info/METADATA`]: 'Metadata-Version: 2.1\nName: deepseek-harness-runtime-bin\nVersion: 0.2.1rc2\n',
    [`${info}.dist-info/WHEEL`]: 'Wheel-Version: 1.0\n',
  })
  execFileSync('python3', ['-m', 'zipfile', '-c', `${info}-py3-none-any.whl`, `${info}.dist-info`], { cwd: links })
  const machine = coldMachine({ PIP_FIND_LINKS: links })
  const { status, stderr } = await machine.cli(['types'])
  expect([status, stderr, machine.cached()]).toEqual([
    3,
    expect.stringMatching(/From its wheel: The SHA-256 of .* is not the locked one/),
    [],
  ])
})

test(
  'an interrupted install leaves no half host; two at once make one, with a private pip',
  { timeout: 400_000 },
  async () => {
    const machine = coldMachine({ ...realRegistry, ...realIndex })
    const first = machine.startCli(['types'])
    await first.next(/downloading[^]*unpacking/, 300_000)
    expect([(await first.stop('SIGINT')).status, machine.cached()]).toEqual([130, []])

    const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim()
    withPython(machine, { python3: `[ "$2" = venv ] && exec '${python}' "$@"` })
    const both = await Promise.all([machine.dir, machine.home].map((cwd) => machine.cli(['types'], { cwd })))
    expect(
      both.map((result) => result.status),
      both[0].output,
    ).toEqual([0, 0])
    expect(both.filter((result) => result.stderr.includes('Installing DSH'))).toHaveLength(1)
    expect(machine.cached().map((name) => readdirSync(join(machine.shelf, name)))).toEqual([
      ['lacks.json', 'node_modules'],
    ])
  },
)
