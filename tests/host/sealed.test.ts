import { join } from 'node:path'
import { expect, test } from 'vitest'
import { lockedVersions } from '../../src/host/acquire/locks.ts'
import { newMachine, read, writeFiles } from '../support/machine.ts'
import { copyOfHello } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

/** Notes each name that a process looks up, and each address that it connects to. */
const WATCH_NETWORK = `
  const note = (target) => require('node:fs').appendFileSync(process.env.NETWORK_LOG, target + '\\n')
  const { Socket } = require('node:net')
  const { connect } = Socket.prototype
  Socket.prototype.connect = function (...args) {
    const [options] = args.flat()
    if (options.port) note(options.host ?? 'localhost')
    return connect.apply(this, args)
  }
  require('node:diagnostics_channel').subscribe('undici:request:create', ({ request }) => note(new URL(request.origin).hostname))
`

const JOURNEY = `import { expect, test } from 'dsh-dev-platform/playwright'
test.use({ dshOptions: { titles: true, env: { NODE_OPTIONS: process.env.WATCH, NETWORK_LOG: process.env.NETWORK_LOG } } })
test('a day with no network', async ({ dsh, page }) => {
  const outside = []
  page.on('request', (request) => request.url().startsWith('http') && new URL(request.url()).hostname !== '127.0.0.1' && outside.push(request.url()))
  await page.reload()
  dsh.model.script()
  expect(await dsh.send('call greet {"name":"Ada"}')).toHaveToolResult('greet', 'Ada')
  // A search would go to DeepSeek, and feedback sets off the upload of a session's log.
  await dsh.send('call web_search {"queries":["x"],"query":"x"}')
  await dsh.submit('/feedback fine')
  await page.getByRole('button', { name: 'Settings' }).first().click()
  await page.getByRole('dialog').waitFor()
  expect(outside).toEqual([])
})
`

test.each(lockedVersions())('a throwaway home on DSH %s works with no route out, and tries none', async (version) => {
  const machine = newMachine({ DSH_BIN: undefined, DSH_HOST_VERSION: version, DEEPSEEK_API_KEY: 'unused-key' })
  const cwd = copyOfHello({ 'tests/e2e/greet.spec.ts': JOURNEY })
  asProject(machine, cwd)
  const log = join(writeFiles(machine.dir, { 'watch.cjs': WATCH_NETWORK }), 'network.log')
  const env = { WATCH: `--require ${machine.dir}/watch.cjs`, NETWORK_LOG: log }
  const isolated = [
    'unshare',
    '--map-root-user',
    '--net',
    'sh',
    '-c',
    'ip link set lo up && npm run --silent test:e2e:replay',
  ]
  const { status, output } = await machine.run(isolated, { cwd, env })
  expect(status, output).toBe(0)
  // The scripted model is in it, so the watch works.
  expect(new Set(read(log).trim().split('\n'))).toEqual(new Set(['127.0.0.1']))
})
