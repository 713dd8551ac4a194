import { once } from 'node:events'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { lockedPackages, lockedVersions } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { lockedOutline } from '../../src/host/api/outline.ts'
import { ALL_FEATURES } from '../../src/runtime/contract/clauses.ts'
import { ask, newPage } from '../support/browser.ts'
import { brokenHost } from '../support/broken-host.ts'
import { builtCodeCommand } from '../support/built-code.ts'
import { gatewayMachine } from '../support/gateway.ts'
import { ROOT, UNMEASURED, edit, freePort, newMachine, read, writeFiles } from '../support/machine.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

/** The built code, in a process of its own: a host is started from dist/. */
async function onBuiltCode(machine, version, expression) {
  const script = `const host = await (await load('host/host.js')).findHost({ version: '${version}' })
    console.log(JSON.stringify(await ${expression}))`
  const { status, stdout, output } = await machine.run(builtCodeCommand(script))
  expect(status, output).toBe(0)
  return JSON.parse(stdout)
}

const VERDICTS = `(await load('runtime/contract/run.js')).runContract(host, ${JSON.stringify(ALL_FEATURES)})`
const NAMES = `{
  outline: await (await load('host/api/read-outline.js')).readOutline(host),
  packages: (await load('host/adapter/survey.js')).hostPackages(host),
}`

/** The cheapest host to measure, and the one with the most code of its own. */
const MEASURED = FIRST_HOST

describe.each(lockedVersions())('DSH %s', (version) => {
  const onHost = (env) => newMachine({ DSH_BIN: undefined, DSH_HOST_VERSION: version, ...env })

  test('passes every clause', async () => {
    const verdicts = await onBuiltCode(onHost(version === MEASURED ? {} : UNMEASURED), version, VERDICTS)
    const lacks = version === FIRST_HOST ? { scriptedTurn: `DSH ${version} has no sdk profile.` } : {}
    expect(verdicts).toEqual({ ...Object.fromEntries(ALL_FEATURES.map((feature) => [feature, null])), ...lacks })
  })

  test('has the packages and names that its lock lists', async () => {
    const { packages, outline } = await onBuiltCode(onHost(), version, NAMES)
    expect(packages).toMatchObject(lockedPackages(version))
    expect(outline).toEqual(lockedOutline(version))
  })

  test('dev wants a token, keeps a page signed in, runs each save, and names what fails', async () => {
    const cwd = writePlugin({ body: toolSource('say', "'one'"), files: { 'dsh-dev.yml': 'companions: []' } })
    const dev = onHost().startCli(['dev', '--port', await freePort()], { cwd })
    const [, url] = await dev.next(/Open (\S+)\n/)
    const { origin } = new URL(url)
    expect((await fetch(`${origin}/?token=wrong`)).status).toBe(401)
    const page = await newPage()
    const sockets = []
    const refusals = []
    page.on('websocket', (socket) => sockets.push(socket.url()))
    page.on('response', (response) => response.status() >= 400 && refusals.push(response.url()))
    await page.goto(url)
    expect(await ask(page, 'call say')).toContain('one')
    await expect(once(new WebSocket(sockets[0]), 'open')).rejects.toThrow('401')

    const source = join(cwd, 'index.js')
    edit(source, "'one'", "'two'")
    await dev.next(/Reloaded in/)
    expect(await ask(page, 'call say')).toContain('two')
    expect(refusals).toEqual([])
    edit(source, 'export const inject', "import 'nonesuch'\nexport const inject")
    await dev.next(/error .*Cannot find package 'nonesuch'/)
    writeFiles(cwd, { 'dsh-dev.yml': 'companions: [] # saved' })
    await dev.next(/error DSH \S+ did not start: row "sample" .*Cannot find package 'nonesuch'/)
    edit(source, "import 'nonesuch'\n", '')
    await dev.next(/Restarted in/)
    expect((await page.goto(origin)).status()).toBe(200)
  })

  test('its types accept the templates, under both kinds of resolution, and refuse what is wrong', async () => {
    const machine = onHost()
    const cwd = join(machine.dir, 'plugin')
    for (const template of ['tool', 'mcp-bridge', 'web-ui'])
      cpSync(join(ROOT, 'templates', template, 'src'), join(cwd, 'src', template), { recursive: true })
    cpSync(join(ROOT, 'templates/common/tsconfig.json'), join(cwd, 'tsconfig.json'))
    writeFiles(cwd, {
      'package.json': { type: 'module', name: 'typed', scripts: { typecheck: 'dsh-dev types && tsc' } },
      'src/wrong.ts': WRONG_USES,
    })
    const run = asProject(machine, cwd)
    for (const flags of [[], ['--module', 'nodenext', '--moduleResolution', 'nodenext']]) {
      const { status, output } = await run('typecheck', flags)
      expect(status, output).toBe(0)
    }
  })

  test('a gateway session outlives its runtime', async () => {
    const gateway = await (await gatewayMachine({ DSH_BIN: undefined, DSH_HOST_VERSION: version })).startGateway()
    const first = await gateway.connect()
    const { sessionId } = await first.run('say a')
    const second = await gateway.connect()
    await expect(second.resumeSession(sessionId)).rejects.toMatchObject({ code: 'SESSION_BUSY' })
    await first.close()
    expect((await second.run('say b', { sessionId })).finalResponse).toBe('heard a,b')
  })
})

/** Leaves an x for each time that the host joins the page's code. */
const COUNTS_BUNDLES = `import { appendFileSync } from 'node:fs'
export const inject = ['clientModules']
export function apply(ctx) {
  const note = (text) => appendFileSync(import.meta.dirname + '/bundles', text)
  note('')
  ctx.clientModules.onGraphChanged(() => note('x'))
}`

test('on DSH 0.1.5, a row that fails is named without the page being bundled again for each of the others', async () => {
  const cwd = writePlugin({
    files: {
      'dsh-dev.yml': 'companions: []',
      'cordis.patch.yml': '- insert: [{ id: counter, name: dsh-sample }, { id: sample, name: dsh-sample/broken.js }]',
      'broken.js': "import 'nonesuch'",
      'index.js': COUNTS_BUNDLES,
    },
  })
  const { status, stderr } = await newMachine({ DSH_BIN: undefined, DSH_HOST_VERSION: '0.1.5-rc.1' }).cli(
    ['call', 'say'],
    { cwd },
  )
  expect([status, stderr]).toEqual([1, expect.stringMatching(/row "sample" .*Cannot find package 'nonesuch'/)])
  expect(read(cwd, 'bundles')).toMatch(/^x?$/)
})

const WRONG_USES = `import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-client-connection/client'
import { defineTool } from '@deepseek-ai/dsh-tools'
export function apply(ctx: Context): void {
  // @ts-expect-error -- there is no such method
  ctx.tools.nonesuch()
  // @ts-expect-error -- there is no such event
  ctx.on('tools/nonesuch', () => {})
  defineTool({
    name: 'a', description: 'a', parameters: { count: { type: 'number', required: true } },
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    // @ts-expect-error -- the result must be text
    execute: async ({ count }) => count,
  })
}
`

test('a host that fails a clause is named by doctor, and that feature stops or does without', async () => {
  const machine = brokenHost(`
    const { delete: remove } = Map.prototype
    Map.prototype.delete = function (key) { return this.constructor.name === 'LoadCache' || remove.call(this, key) }
    const { fetch } = globalThis
    globalThis.fetch = (url, init) => fetch(url, typeof init?.body === 'string' ? { ...init, body: init.body.replace('{', '{"at":' + Date.now() + ',') } : init)`)
  const { findings } = JSON.parse((await machine.cli(['doctor', '--json'])).stdout)
  const failed = findings.filter(({ code }) => code === 'FEATURE_UNSUPPORTED').map(({ name }) => name)
  expect(failed).toEqual(['Tapes', 'Hot reload'])

  const cwd = writePlugin({ body: toolSource('say', "'one'"), files: { 'dsh-dev.yml': 'companions: []' } })
  const dev = machine.startCli(['dev', '--port', '0'], { cwd })
  await dev.next(/Started in/)
  edit(join(cwd, 'index.js'), "name: 'say'", "name: 'tell'")
  await dev.next(/cannot reload a plugin[^]*Restarted in \d+ ms: added tell; gone say/)
  expect(dev.seen.output).not.toContain('Reloaded')

  const hello = copyOfHello()
  const replay = await asProject(machine, hello)('test:e2e:replay')
  expect([replay.status, replay.output]).toEqual([
    1,
    expect.stringMatching(/fails "Tapes".*two different requests: at/),
  ])
})

test('a host whose Web UI is open to anyone is not started for a user', async () => {
  const machine = brokenHost(`
    const { prototype } = require('node:http').ServerResponse
    const { writeHead } = prototype
    prototype.writeHead = function (status, ...rest) { return writeHead.call(this, status === 401 ? 200 : status, ...rest) }`)
  const { status, stderr } = await machine.cli(['dev', '--port', '0'], { cwd: writePlugin() })
  expect([status, stderr]).toEqual([3, expect.stringContaining('with no token got 200')])
})
