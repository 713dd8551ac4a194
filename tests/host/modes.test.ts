import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ask } from '../support/browser.ts'
import { ROOT, edit, lockedEntry, newMachine } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'
import { openDshWeb } from '../support/web.ts'

const INSTALL = join(ROOT, 'dev/install/install.sh')

test('live profile: install.sh, dsh web, and the page shows what greet returned', async () => {
  const model = await startModel()
  const machine = newMachine()
  const installed = await machine.run([INSTALL], { env: { LLM_BASE_URL: model.baseUrl } })
  expect(installed.status, installed.output).toBe(0)

  const { page } = await openDshWeb(machine)
  expect(await ask(page, 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')
  const [request] = model.requests
  expect(request).toMatchObject({
    model: 'qwen3-4b-instruct',
    max_tokens: 4096,
    chat_template_kwargs: { enable_thinking: false },
  })
  expect(request.messages[0].content).toContain('call the greet tool')
  expect(await ask(page, 'call codegraph_init')).toContain('.codegraph/codegraph.db: 0 files')
})

test('isolated home: ~/.dsh stays untouched, config applies, and a rebuild shows with no reinstall', async () => {
  const model = await startModel()
  const machine = newMachine({ LLM_BASE_URL: model.baseUrl })
  const env = { DSH_HOME: join(machine.dir, 'isolated home') }
  const plugin = copyOfHello({ 'dsh-dev.yml': 'config:\n  hello:\n    greeting: "Hi: #there"\n' })
  expect((await machine.run([INSTALL], { env, cwd: plugin })).status).toBe(0)

  edit(join(plugin, 'src/index.ts'), '${args.name}!', '${args.name}, rebuilt!')
  expect((await machine.cli(['build'], { cwd: plugin })).status).toBe(0)
  const { page } = await openDshWeb(machine, env)
  expect(await ask(page, 'call greet {"name":"Ada"}')).toContain('Hi: #there, Ada, rebuilt!')
  expect(existsSync(machine.dshHome)).toBe(false)
})

test("a plugin with a Cordis of its own in node_modules still gets the host's, by import and by require", async () => {
  const machine = newMachine()
  const plugin = writePlugin({
    head: `import { Context } from '@deepseek-ai/cordis'\nimport viaRequire from './helper.cjs'`,
    body: `if (!(ctx.root instanceof Context) || viaRequire !== Context) throw new Error('a second Cordis')\n${toolSource('sample')}`,
    files: { 'helper.cjs': `module.exports = require('@deepseek-ai/cordis').Context` },
  })
  for (const name of ['cordis', 'cosmokit']) {
    const real = join(lockedEntry(), '../../..', name)
    cpSync(real, join(plugin, 'node_modules/@deepseek-ai', name), {
      recursive: true,
      filter: (path) => !path.startsWith(join(real, 'node_modules')),
    })
  }
  const installed = await machine.cli(['install', '--plugin', plugin])
  expect(installed.status, installed.output).toBe(0)
})
