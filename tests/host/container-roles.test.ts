import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listen, sendJson } from '../../src/util/http.ts'
import { ask, openPage } from '../support/browser.ts'
import { attachDebugger } from '../support/devtools.ts'
import { ANY_HOST, freePort, newMachine, read, snapshot, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, writePlugin } from '../support/plugins.ts'

/** The images' folders, so that their roles run here without Docker. */
function imageRoot(plugin, env = {}) {
  const machine = newMachine({ ...ANY_HOST, ...env })
  renameSync(plugin, join(machine.dir, 'plugin'))
  for (const folder of ['workspace', 'runner-keys']) mkdirSync(join(machine.dir, folder))
  machine.env.DSH_DEV_ROOT = machine.dir
  return { ...machine, checkout: join(machine.dir, 'plugin') }
}

test("the web role serves a turn behind its token, takes the runner's too, and writes nothing in the checkout", async () => {
  const machine = imageRoot(copyOfHello({ '.env': 'SECRET=1' }), { LLM_BASE_URL: (await startModel()).baseUrl })
  const before = snapshot(machine.checkout)
  const web = machine.startCli(['container', 'web'], { env: { DSH_DEV_INSPECT: '1' } })
  const [url] = await web.next(/http:\S+token=\w+(?=\n)/)
  const [, inspector, debuggerUrl] = await web.next(/Inspector (\S+)\nDebugger listening on (\S+)\n/)
  const page = await openPage(url)
  expect(await ask(page, 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')
  expect((await fetch(inspector)).status).toBe(401)
  await page.goto(`${inspector}#turns`)
  await page.getByRole('heading', { name: 'call greet' }).waitFor()
  await expect(attachDebugger(debuggerUrl.replace(/token=./, 'token='))).rejects.toThrow()
  const client = await attachDebugger(debuggerUrl)
  expect((await client.send('Runtime.evaluate', { expression: 'process.env.DSH_HOME' })).result.value).toContain(
    machine.dir,
  )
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

test("a runner with a broken plugin stays up, and names the author's own path", async () => {
  const machine = imageRoot(copyOfHello({ 'package.json': '{' }), { DSH_DEV_CHECKOUT: '/outer/plugin' })
  const [said] = await machine.startCli(['container', 'test']).next(/error .*\n[^]*Ready/)
  expect(said).toContain('error /outer/plugin/package.json is not valid JSON')
})

test("a volume with another plugin's sessions is refused", async () => {
  const machine = imageRoot(copyOfHello())
  writeFiles(machine.dir, { 'data/plugin/package.json': { name: 'dsh-other' } })
  expect(await machine.cli(['container', 'web'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('sessions of dsh-other'),
  })
  expect(read(machine.dir, 'data/plugin/package.json')).toContain('dsh-other')
})

test("DSH's window follows a server that comes later, and sizes itself", async () => {
  const model = await startModel()
  const port = await freePort()
  const machine = imageRoot(copyOfHello({ 'dsh-dev.yml': 'companions: []' }), {
    LLM_BASE_URL: `http://127.0.0.1:${port}`,
    LLM_MAX_TOKENS: '20000',
  })
  const [url] = await machine.startCli(['container', 'web']).next(/http:\S+token=\w+(?=\n)/)
  let asked = 0
  const sized = createServer((request, response) => {
    if (request.method === 'POST')
      return response.writeHead(307, { location: `${model.baseUrl}/chat/completions` }).end()
    asked++
    sendJson(response, 200, { data: [{ id: 'qwen3-4b-instruct', max_model_len: 20_000 }] })
  })
  await using _server = await listen(sized, Number(port))
  // Once to learn it, and once more as the provider starts again.
  await expect.poll(() => asked).toBeGreaterThan(1)
  await ask(await openPage(url), 'hello')
  expect(model.requests[0].max_tokens).toBeLessThan(10_000)
})
