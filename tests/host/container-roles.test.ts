import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ask, openPage } from '../support/browser.ts'
import { newMachine, read, snapshot, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, writePlugin } from '../support/plugins.ts'

/** The images' folders, so that their roles run here without Docker. */
function imageRoot(plugin, env = {}) {
  const machine = newMachine(env)
  renameSync(plugin, join(machine.dir, 'plugin'))
  for (const folder of ['workspace', 'runner-keys']) mkdirSync(join(machine.dir, folder))
  machine.env.DSH_DEV_ROOT = machine.dir
  return { ...machine, checkout: join(machine.dir, 'plugin') }
}

test("the web role serves a turn behind its token, takes the runner's too, and writes nothing in the checkout", async () => {
  const machine = imageRoot(copyOfHello({ '.env': 'SECRET=1' }), { LLM_BASE_URL: (await startModel()).baseUrl })
  const before = snapshot(machine.checkout)
  const [url] = await machine.startCli(['container', 'web']).next(/http:\S+token=\w+(?=\n)/)
  expect(await ask(await openPage(url), 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')
  expect(snapshot(machine.checkout)).toEqual(before)
  expect(existsSync(join(machine.dir, 'data/plugin/.env'))).toBe(false)

  const runner = machine.startCli(['container', 'test'])
  await runner.next(/Ready/)
  const withRunnerToken = new URL(new URL(read(machine.home, 'dsh-web-url')).search, url)
  expect((await fetch(withRunnerToken, { redirect: 'manual' })).status).toBe(303)
  await runner.stop()
  expect((await fetch(withRunnerToken, { redirect: 'manual' })).status).toBe(401)
})

test("the runner passes on its command's status and leaves reports in the checkout", async () => {
  const machine = imageRoot(copyOfHello())
  const result = await machine.cli(['container', 'test', '--', 'sh', '-c', 'cp lib/index.js reports/ && exit 7'])
  expect(result.status, result.output).toBe(7)
  expect(read(machine.checkout, 'reports/index.js')).toContain('greet')
})

test("the runner's copy follows the checkout, and borrows its dependencies when there is no registry", async () => {
  const files = { 'node_modules/local-only/package.json': { version: '1.0.0' }, 'old.txt': '' }
  const machine = imageRoot(writePlugin({ manifest: { dependencies: { 'local-only': '1' } }, files }))
  await machine.startCli(['container', 'test']).next(/using the checkout's own[^]*Ready/)
  const copy = join(machine.dir, 'work/plugin')
  expect(read(copy, 'node_modules/local-only/package.json')).toContain('1.0.0')
  writeFiles(machine.checkout, { 'deep/new.txt': 'new' })
  rmSync(join(machine.checkout, 'old.txt'))
  await expect.poll(() => snapshot(copy)).toMatchObject({ 'deep/new.txt': 'new' })
  await expect.poll(() => existsSync(join(copy, 'old.txt'))).toBe(false)
})
