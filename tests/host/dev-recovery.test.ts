import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { fetchSignedIn } from '../../src/host/web-ui/requests.ts'
import { startDev } from '../support/dev.ts'
import { ANY_HOST, UNMEASURED, edit, isRunning, newMachine, read, writeFiles } from '../support/machine.ts'
import { toolSource, writeBuiltPlugin, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

const QUICK = { 'dsh-dev.yml': 'companions: []' }

function loopingPlugin(machine) {
  const trigger = join(machine.dir, 'loop')
  const body = `ctx.logger.info('pid %d', process.pid) /* here */
    ctx.effect(() => {
      const timer = setInterval(() => { while (process.getBuiltinModule('fs').existsSync(${JSON.stringify(trigger)})); }, 20)
      return () => clearInterval(timer)
    })`
  const cwd = writePlugin({ body, files: QUICK })
  const hostOf = (dev) => Number([...dev.seen.stderr.matchAll(/pid (\d+)/g)].at(-1)[1])
  return { cwd, trigger, hostOf, loop: () => writeFileSync(trigger, '') }
}

test('an endless loop is reported; a save, Ctrl-C and kill -9 each end its host', async () => {
  const machine = newMachine(ANY_HOST)
  const { cwd, trigger, hostOf, loop } = loopingPlugin(machine)
  const dev = await startDev(machine, cwd)
  const first = hostOf(dev)
  edit(join(cwd, 'index.js'), '/* here */', '; for (;;); /* here */')
  await dev.next(/error DSH has stopped answering/)
  edit(join(cwd, 'index.js'), '; for (;;);', '')
  await dev.next(/Restarted in/)
  expect(isRunning(first)).toBe(false)

  loop()
  await dev.next(/error DSH has stopped answering/)
  rmSync(trigger)
  await dev.next(/answering again/)
  // A save that changes nothing starts a host where there is none.
  process.kill(hostOf(dev), 'SIGKILL')
  await dev.next(/crashed/)
  edit(join(cwd, 'index.js'), '/* here */', '/* here */')
  await dev.next(/Restarted in/)
  loop()
  await dev.next(/error DSH has stopped answering/)
  expect([(await dev.stop('SIGINT')).status, isRunning(hostOf(dev))]).toEqual([0, false])

  rmSync(trigger)
  const killed = await startDev(machine, cwd)
  loop()
  await killed.next(/stopped answering/)
  await killed.stop('SIGKILL')
  await expect.poll(() => isRunning(hostOf(killed))).toBe(false)
  await expect.poll(() => readdirSync(machine.tmp).filter((name) => name.startsWith('dsh-dev-'))).toEqual([])
})

test('a freeze does not clear a failed build; a missing patch and another host are taken up as they come', async () => {
  const machine = newMachine({ DSH_BIN: undefined, ...UNMEASURED })
  const trigger = JSON.stringify(join(machine.dir, 'loop'))
  const cwd = writeBuiltPlugin({
    head: `import fs from 'node:fs'\nsetInterval(() => { while (fs.existsSync(${trigger})); }, 20).unref()`,
    files: QUICK,
  })
  const dev = await startDev(machine, cwd)
  edit(join(cwd, 'src/index.ts'), "'said'", "'said' +")
  await dev.next(/error .*src\/index\.ts/)
  writeFiles(machine.dir, { loop: '' })
  await dev.next(/stopped answering/)
  rmSync(join(machine.dir, 'loop'))
  await dev.next(/answering again/)
  expect((await machine.cli(['call', '--dev', 'say'], { cwd })).stderr).toContain('not running the code on disk')

  edit(join(cwd, 'src/index.ts'), "'said' +", 'process.argv[1]')
  edit(join(cwd, 'package.json'), './cordis.patch.yml', './new.yml')
  await dev.next(/error .*new\.yml/)
  writeFiles(cwd, { 'dsh-dev.yml': `companions: []\nhostVersion: ${FIRST_HOST}` })
  await dev.next(/error .*new\.yml/)
  writeFiles(cwd, { 'new.yml': read(cwd, 'cordis.patch.yml') })
  await dev.next(/Restarted in/)
  expect((await machine.cli(['call', '--dev', 'say'], { cwd })).stdout).toContain(FIRST_HOST)
})

test('two that start together both serve', async () => {
  const machine = newMachine(ANY_HOST)
  const devs = await Promise.all([1, 2].map(() => startDev(machine, writePlugin({ files: QUICK }), [])))
  expect(new Set(devs.map(({ url }) => new URL(url).port)).size).toBe(2)
})

test('a route that was never disposed of costs a restart, and says so', async () => {
  const route = "{ kind: 'exact', path: '/mine', handler: (_request, response) => response.end('one') }"
  const cwd = writePlugin({
    body: `ctx.inject(['webServer'], (web) => void web.webServer.register(${route}))`,
    files: QUICK,
  })
  const dev = await startDev(newMachine(), cwd)
  edit(join(cwd, 'index.js'), "'one'", "'two'")
  await dev.next(/left something behind: .*duplicate exact route "\/mine".*ctx\.effect[^]*Restarted in/)
  const [, url] = [...dev.seen.stdout.matchAll(/Open (\S+)/g)].at(-1)
  expect(await (await fetchSignedIn(url, '/mine')).text()).toBe('two')
})

const PROGRAM = `import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createDevServer, resolveProject } from 'dsh-dev-platform'
const stop = new AbortController()
const server = createDevServer(resolveProject({ port: 0 }), { signal: stop.signal })
const seen = []
for (const name of ['url', 'ready', 'failure']) server.on(name, (event) => seen.push([name, event]))
await server.listen()
writeFileSync('index.js', 'export function apply() { throw new Error("no luck") }')
await once(server, 'failure')
writeFileSync('index.js', 'export function apply() {}')
await once(server, 'ready')
stop.abort()
console.log(JSON.stringify(seen))`

test('a program gets typed events, no output, and its process back', async () => {
  const machine = newMachine()
  const cwd = writePlugin({ body: toolSource('say'), files: { ...QUICK, 'tests/program.mjs': PROGRAM } })
  asProject(machine, cwd)
  const { status, stdout, stderr } = await machine.run([process.execPath, 'tests/program.mjs'], { cwd })
  expect([status, stderr]).toEqual([0, ''])
  expect(JSON.parse(stdout)).toMatchObject([
    ['url', expect.stringContaining('token=')],
    ['ready', { how: 'started' }],
    ['failure', { code: 'RELOAD_FAILED', message: expect.stringContaining('no luck') }],
    ['ready', { how: 'reloaded', tools: { gone: ['say'] } }],
  ])
})
