import { existsSync, readdirSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect as expectPage } from '@playwright/test'
import { expect, test } from 'vitest'
import { listen } from '../../src/util/http.ts'
import { ask, openPage } from '../support/browser.ts'
import { startDev } from '../support/dev.ts'
import { ANY_HOST, HOST_MEASURED, edit, isRunning, newMachine, read, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'

test('with no model: the scripted one runs tools, and sessions are kept', async () => {
  const machine = newMachine(ANY_HOST)
  const plugin = copyOfHello()
  await using _squatter = await listen(createServer(), 3080).catch(() => undefined)
  const dev = await startDev(machine, plugin, [])
  expect(new URL(dev.url).port).not.toBe('3080')
  expect(dev.seen.stderr).toMatch(/scripted one.*does not answer/)
  const page = await openPage(dev.url)
  await expectPage(page.getByRole('button', { name: /Scripted model/ })).toBeVisible()
  expect(await ask(page, 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')

  writeFiles(plugin, { 'cordis.patch.yml': `${read(plugin, 'cordis.patch.yml')}      config: { greeting: Ahoy }\n` })
  await dev.next(/Restarted in \d+ ms/)
  await page.reload()
  await expectPage(page.locator('[data-turn-tail]')).toHaveCount(1)
  expect(await ask(page, 'call greet {"name":"Ada"}')).toContain('Ahoy, Ada!')
  expect(dev.seen.output).not.toMatch(/^\s+at /m)

  expect((await dev.stop('SIGINT')).status).toBe(0)
  expect(existsSync(machine.dshHome)).toBe(false)
  const again = await openPage((await startDev(machine, plugin)).url)
  await expectPage(again.getByText('Scripted session').first()).toBeVisible()
})

test('saves reload, and errors have their line', async () => {
  const machine = newMachine(HOST_MEASURED)
  const plugin = copyOfHello()
  const source = join(plugin, 'src/index.ts')
  const dev = await startDev(machine, plugin)
  const marker = 'export function apply(ctx: Context, config: Config): void {\n'
  const line = read(source).split(marker)[0].split('\n').length + 1
  edit(source, marker, `${marker}  throw new Error('no luck')\n`)
  await dev.next(new RegExp(`error no luck \\(src/index\\.ts:${line}\\)\n`))
  edit(source, "throw new Error('no luck')", 'const = 1')
  await dev.next(new RegExp(`error src/index\\.ts:${line}:`))
  edit(source, 'const = 1', `ctx.logger.warn('look at %s', 'me'); ${toolSource('extra')}`)
  await dev.next(/warn \[hello\] look at me\nReloaded in \d+ ms: added extra\n/)
  edit(source, 'Greet a person', 'Salute a person')
  await dev.next(/Reloaded in \d+ ms: changed greet\n/)

  rmSync(join(plugin, 'lib'), { recursive: true })
  await dev.next(/lib\/index\.js is gone/)
  await machine.cli(['build'], { cwd: plugin })
  await dev.next(/Reloaded in \d+ ms: the same tools/)
  expect(dev.seen.output).not.toMatch(/^\s+at /m)
})

test('with a model and plain JavaScript: it survives a bad start, a crash, a hang and a missing service', async () => {
  const model = await startModel()
  const machine = newMachine({ LLM_BASE_URL: model.baseUrl })
  const plugin = writePlugin({
    head: "import word from './word.cjs'",
    body: `/* here */ throw new Error('at boot')\n${toolSource('say', 'word')}`,
    files: { 'word.cjs': "module.exports = 'one'", 'dsh-dev.yml': 'startTimeout: 3' },
  })
  const dev = machine.startCli(['dev', '--port', '0'], { cwd: plugin })
  const save = (code) =>
    writeFiles(plugin, { 'index.js': read(plugin, 'index.js').replace(/\/\* here \*\/.*/, `/* here */ ${code}`) })
  await dev.next(/Model: qwen3-4b-instruct at[^]*failed: at boot \(index\.js:5\)/)

  save("console.log('printed')")
  const [, url] = await dev.next(/Open (\S+)\n/)
  await dev.next(/Restarted in/)
  writeFiles(plugin, { 'word.cjs': "module.exports = 'two'" })
  await dev.next(/Reloaded in/)
  expect(await ask(await openPage(url), 'call say')).toContain('two')
  expect(dev.seen.stderr).toContain('printed')

  save('let let')
  await dev.next(/error index\.js:5:/)
  save("ctx.inject(['nonesuch'], () => {})")
  await dev.next(/error a nested inject .*never comes: nonesuch/)
  save('await new Promise(() => {})')
  await dev.next(/error dsh-sample hangs/)
  const trigger = JSON.stringify(join(machine.tmp, 'crash'))
  save(`setInterval(() => { if (process.getBuiltinModule('fs').existsSync(${trigger})) throw new Error('later') }, 20)`)
  await dev.next(/Restarted in/)
  writeFiles(machine.tmp, { crash: '' })
  await dev.next(/error DSH \S+ crashed: later \(index\.js:5\)/)
  save('')
  await dev.next(/Restarted in/)
  expect(dev.seen.output).not.toMatch(/^\s+at /m)
})

test('what a plugin logs, prints or throws shows without its keys', async () => {
  const machine = newMachine({ ...ANY_HOST, LOCAL_API_KEY: 'hunter-two' })
  const plugin = writePlugin({
    body: "ctx.logger.warn('logged %s', config.apiKey); console.log('printed', process.env.LOCAL_API_KEY) // end",
    files: { 'dsh-dev.yml': 'config: { sample: { apiKey: hunter-two-thousand } }' },
  })
  const dev = await startDev(machine, plugin)
  edit(join(plugin, 'index.js'), '// end', "; throw new Error('refused ' + config.apiKey)")
  await dev.next(/error refused ⟦secret\.apiKey⟧/)
  await expect.poll(() => dev.seen.output).toContain('printed ⟦secret.LOCAL_API_KEY⟧')
  expect(dev.seen.output).toContain('logged ⟦secret.apiKey⟧')
  expect(dev.seen.output).not.toMatch(/hunter|thousand/)
})

test('keys that DSH keeps in its own files are masked too, even one stored while it runs', async () => {
  const machine = newMachine()
  const plugin = writePlugin({
    body: `ctx.inject(['credentials'], async ({ credentials }) => {
      const { writeFileSync } = await import('node:fs')
      writeFileSync(process.env.DSH_HOME + '/.env', 'HOME_TOKEN=hunter-home\\nCOLOUR=turquoise')
      writeFileSync('.env', '\\uFEFFWORK_TOKEN="hunter work" # note\\r\\n')
      await credentials.set('STORED_KEY', 'hunter-old')
      await credentials.set('GITHUB_PAT', 'hunter-pat')
      ctx.logger.warn('first hunter-old hunter-pat hunter-home hunter work turquoise')
    })`,
  })
  const dev = await startDev(machine, plugin)
  await expect
    .poll(() => dev.seen.output)
    .toMatch(/first ⟦secret\.STORED_KEY⟧ ⟦.*⟧ ⟦secret\.HOME_TOKEN⟧ ⟦secret\.WORK_TOKEN⟧ turquoise/)
  edit(join(plugin, 'index.js'), "'hunter-old')", "'hunter-new'); console.log('then hunter-new hunter-old')")
  await expect.poll(() => dev.seen.output).toMatch(/then ⟦.*⟧ ⟦secret\.STORED_KEY⟧/)
  expect(dev.seen.output).not.toContain('hunter')
})

test('a dev that is killed takes its host with it', async () => {
  const machine = newMachine(ANY_HOST)
  const dev = await startDev(machine, writePlugin({ body: "ctx.logger.info('pid %d', process.pid)" }))
  const pid = Number(/pid (\d+)/.exec(dev.seen.stderr)[1])
  expect(isRunning(pid)).toBe(true)
  await dev.stop('SIGKILL')
  await expect.poll(() => isRunning(pid)).toBe(false)
  expect(readdirSync(machine.tmp).filter((name) => name.startsWith('dsh-dev-'))).toEqual([])
})

test('of a Save and an edit of dsh-dev.yml, the later wins, value by value', async () => {
  const cwd = writePlugin({
    head: "import Schema from '@deepseek-ai/schemastery'\nexport const Config = Schema.object({ city: Schema.string().volatile(), unit: Schema.string() })",
    body: `${toolSource('say', "config.city.get() + ' ' + config.unit")}
${toolSource('save', "(await ctx.get('settings').update('sample', { city: args.text }), 'saved')")}`,
    files: { 'dsh-dev.yml': 'companions: []\nconfig: { sample: { city: Oslo, unit: km } }' },
  })
  const machine = newMachine()
  const dev = await startDev(machine, cwd)
  const call = async (...args) => (await machine.cli(['call', '--dev', ...args], { cwd })).stdout
  const afterEdit = async (file, from, to) => {
    edit(join(cwd, file), from, to)
    await dev.next(/Re(start|load)ed in/)
    return call('say')
  }
  expect([await call('save', '{"text":"Lima"}'), await call('say')]).toEqual(['saved\n', 'Lima km\n'])
  expect(await afterEdit('dsh-dev.yml', 'km', 'miles')).toBe('Lima miles\n')
  expect(await afterEdit('dsh-dev.yml', 'Oslo', 'Quito')).toBe('Quito miles\n')
  expect(await afterEdit('index.js', "+ ' ' +", "+ ', ' +")).toBe('Quito, miles\n')
  expect([await call('save', '{"text":"Cusco"}'), await call('say')]).toEqual(['saved\n', 'Cusco, miles\n'])
})
