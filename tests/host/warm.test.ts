import { statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { defaultVersion, lockedVersions } from '../../src/host/acquire/locks.ts'
import { startDev } from '../support/dev.ts'
import { writeSharePlugin } from '../support/devtools.ts'
import { ANY_HOST, CLI, ROOT, UNMEASURED, edit, isRunning, read, writeFiles } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { warmMachine } from '../support/pool.ts'
import { asProject } from '../support/project.ts'

const COLD = { DSH_DEV_WARM: '0' }

/** Its tool tells how the boot went, as far as a plugin can see that. */
function writeObserver() {
  return writePlugin({
    body: `const rows = () => [...ctx.loader.entries()].filter(({ fiber }) => fiber?.state === 2).map(({ options }) => options.id)
const services = ['webServer', 'settings', 'credentials', 'llm', 'agents', 'sessions', 'connection', 'systemPrompt', 'skills']
const seen = { activeBefore: rows(), services: services.filter((name) => ctx.get(name)), activeAfter: [], loadedAfter: [] }
const named = (ids) => ids.filter((id) => !/^[0-9a-f]{8}$/.test(id))
ctx.on('internal/plugin', ({ entry }) => void (entry && seen.loadedAfter.push(entry.options.id)), { global: true })
ctx.on('internal/status', ({ state, entry }) => void (state === 2 && entry && seen.activeAfter.push(entry.options.id)), { global: true })
const own = { flags: process.execArgv, entry: process.argv[1], variables: Object.keys(process.env).toSorted() }
console.log('applied')
${toolSource('boot', 'JSON.stringify({ ...seen, activeAfter: named(seen.activeAfter).toSorted(), loadedAfter: [...new Set(named(seen.loadedAfter))], ...own, pid: process.pid })')}`,
  })
}

test.each(lockedVersions())(
  'on %s, a plugin meets the same boot in a waiting host as in a new one',
  async (version) => {
    const cwd = writeObserver()
    const machine = warmMachine(version === defaultVersion() ? {} : UNMEASURED)
    const call = async (env) => {
      const { stdout, stderr } = await machine.cli(['call', 'boot', '--host-version', version], { cwd, env })
      return { ...JSON.parse(stdout), stderr }
    }
    const cold = await call()
    const [{ pid, path }] = await machine.untilWaiting(1)
    expect(statSync(dirname(path)).mode & 0o077).toBe(0)
    expect(await call()).toEqual({ ...cold, pid })
    expect(cold).toMatchObject({ stderr: 'applied\n', activeBefore: expect.arrayContaining(['tools']) })
  },
)

test('a service that is used with no inject is missing in a waiting host too', async () => {
  const cwd = writePlugin({ body: toolSource('say') })
  const machine = warmMachine()
  const call = async (env) => {
    const { status, stderr } = await machine.cli(['call', 'say'], { cwd, env })
    return { status, cause: /reading 'register'/.exec(stderr)?.[0] }
  }
  await call()
  const [{ pid }] = await machine.untilWaiting(1)
  edit(
    join(cwd, 'index.js'),
    'ctx.tools',
    "ctx.get('webServer').register({ kind: 'exact', path: '/a', handler() {} })\nctx.tools",
  )
  const crash = { status: 1, cause: "reading 'register'" }
  expect([await call(), isRunning(pid), await call(COLD)]).toEqual([crash, false, crash])
})

test('a waiting host serves any plugin and any command', async () => {
  const cwd = writeSharePlugin()
  const machine = warmMachine(ANY_HOST)
  const run = async (args, env) => {
    const { status, stdout, stderr } = await machine.cli(args, { cwd, env })
    return { status, stdout, stderr: stderr.split('\n').toSorted() }
  }
  const warm = async (args) => {
    const [{ pid }] = await machine.untilWaiting(1)
    const result = await run(args)
    expect(isRunning(pid)).toBe(false)
    return result
  }
  await run(['build'])
  const thrown = await run(['call', 'share', '{"by":0}'])
  expect(thrown).toMatchObject({
    status: 1,
    stderr: expect.arrayContaining(['dividing by 0', expect.stringMatching(/from src\/index\.ts:6/)]),
  })
  expect(await warm(['call', 'share', '{"by":0}'])).toEqual(thrown)

  edit(join(cwd, 'src/index.ts'), '12 / by', '14 / by')
  expect((await warm(['call', 'share', '{"by":7}', '--approve'])).stdout).toBe('share 2\n')
  await run(['surface'], COLD)
  expect(await warm(['surface', '--json'])).toEqual(await run(['surface', '--json'], COLD))
  const [waiting] = await machine.untilWaiting(1)
  const { findings } = JSON.parse((await run(['doctor', '--json'], COLD)).stdout)
  expect(findings.find(({ name }) => name === 'Warm hosts').detail).toContain(`process ${waiting.pid}`)
})

test('a waiting host serves no command that has other variables', async () => {
  const cwd = writeSharePlugin({ 'dsh-dev.yml': 'env: [WORD]' })
  edit(join(cwd, 'src/index.ts'), "'share ' +", "(process.env.WORD ?? 'share ') +")
  const machine = warmMachine(ANY_HOST)
  const run = (args, env) => machine.cli(args, { cwd, env })
  expect((await run(['call', 'share', '{"by":2}'])).stdout).toBe('share 6\n')
  const [waiting] = await machine.untilWaiting(1)

  // The host that this call leaves ends by itself.
  const other = await run(['call', 'share', '{"by":2}'], { WORD: 'part ', DSH_DEV_WARM_SECONDS: '1' })
  expect(other.stdout).toBe('part 6\n')
  await machine.untilWaiting(2)
  expect(await machine.untilWaiting(1)).toEqual([waiting])
})

test('four calls at once leave two waiting hosts, which "cache clear" ends', async () => {
  const cwd = writePlugin({ body: toolSource('say') })
  const machine = warmMachine({ ...ANY_HOST, ...UNMEASURED })
  const calls = await Promise.all([1, 2, 3, 4].map(() => machine.cli(['call', 'say'], { cwd })))
  expect(calls.map(({ stdout }) => stdout)).toEqual(Array(4).fill('say ran\n'))
  await expect.poll(machine.processes).toHaveLength(2)
  await machine.untilWaiting(2)
  expect((await machine.cli(['cache', 'list'])).stdout.match(/waits to boot/g)).toHaveLength(2)
  await machine.cli(['cache', 'clear'])
  await expect.poll(machine.processes).toEqual([])
})

test('each of three identical tests can save its settings, after a reload too', async () => {
  const machine = warmMachine(UNMEASURED)
  await machine.cli(['new', 'thing', '--template', 'settings'])
  const cwd = join(machine.dir, 'thing')
  asProject(machine, cwd)
  writeFiles(cwd, {
    'tests/unit/settings.test.ts': `import { expect, test } from 'dsh-dev-platform/vitest'
import { CHANNEL } from '../../src/api.ts'
for (const number of [1, 2, 3])
  test('saves ' + number, async ({ dsh }) => {
    for (const city of ['Lima', 'Quito']) {
      await dsh.rpc(CHANNEL, 'save', { city })
      expect((await dsh.call('forecast_place')).text).toBe(city + ', with no API key')
      await dsh.reload()
    }
  })`,
  })
  const { status, output } = await machine.run([join(ROOT, 'node_modules/.bin/vitest'), 'run'], { cwd })
  expect([status, output]).toEqual([0, expect.stringContaining('3 passed')])
})

test('dev restarts in a waiting host, and leaves none', async () => {
  const cwd = writePlugin({
    body: toolSource('pid', 'String(process.pid)'),
    files: { 'dsh-dev.yml': 'companions: []' },
  })
  const machine = warmMachine()
  const dev = await startDev(machine, cwd)
  const [{ pid }] = await machine.untilWaiting(1)
  writeFiles(cwd, { 'dsh-dev.yml': `${read(cwd, 'dsh-dev.yml')}\nconfig: { sample: { a: 1 } }` })
  await dev.next(/Restarted in/)
  expect((await machine.cli(['call', '--dev', 'pid'], { cwd })).stdout).toBe(`${pid}\n`)
  await dev.stop()
  await expect.poll(machine.processes).toEqual([])
})

test('a command with another umask does not take a waiting host', async () => {
  const cwd = writePlugin({ body: toolSource('mask', 'process.umask().toString(8)') })
  const machine = warmMachine({ ...ANY_HOST, ...UNMEASURED })
  const call = (mask) =>
    machine.run(['sh', '-c', `umask ${mask}; exec "$@"`, 'sh', process.execPath, CLI, 'call', 'mask'], { cwd })
  expect((await call('022')).stdout).toBe('22\n')
  await machine.untilWaiting(1)
  expect((await call('077')).stdout).toBe('77\n')
  await machine.untilWaiting(2)
})
