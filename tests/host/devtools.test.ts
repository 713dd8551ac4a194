import { SourceMap } from 'node:module'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect as expectPage } from '@playwright/test'
import { expect, test } from 'vitest'
import { WEB_UI } from '../../src/host/web-ui/selectors.ts'
import { ask, openChat, openPage } from '../support/browser.ts'
import { startDev } from '../support/dev.ts'
import { attachDebugger, writeSharePlugin } from '../support/devtools.ts'
import {
  ANY_HOST,
  HOST_MEASURED,
  ROOT,
  UNMEASURED,
  edit,
  freePort,
  newMachine,
  read,
  tempDir,
  writeFiles,
} from '../support/machine.ts'
import { connectMcp } from '../support/mcp-client.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

test('under dev, each error reaches the terminal with its line, and the page keeps up with each save', async () => {
  const tsconfig = { compilerOptions: { strict: true, lib: ['es5'], types: [] }, files: ['src/typed.ts'] }
  const cwd = writeSharePlugin({ 'tsconfig.json': tsconfig, 'src/typed.ts': '\nexport const a: number = "one"' })
  const machine = newMachine()
  asProject(machine, cwd)
  const dev = machine.startCli(['dev', '--port', '0'], { cwd })
  const page = await openChat((await dev.next(/Open (\S+)\n/))[1])
  await dev.next(/type error src\/typed\.ts:2: TS2322/)
  await expectPage(page.getByRole('complementary').filter({ hasText: 'first word' })).toBeVisible()

  await ask(page, 'call share {"by":0}')
  await dev.next(
    /error in the tool share: Error: cannot <b>divide<\/b>\n {2}from src\/index\.ts:6\n {2}from src\/index\.ts:12/,
  )
  const host = join(cwd, 'src/index.ts')
  const client = join(cwd, 'src/client.ts')
  edit(host, 'first word', 'second word')
  await expectPage(page.getByText('second word')).toBeVisible()
  writeFiles(cwd, { 'skills/share.md': 'Shares a dozen.' })
  await dev.next(/Reloaded in \d+ ms: changed share/)

  edit(client, "createElement('aside', {}, word)", 'word.nothing.here')
  await dev.next(/error in the page, in conversation\.input\.dock: TypeError.*'here'\)\n {2}from src\/client\.ts:8/)
  edit(client, 'word.nothing.here', "createElement('aside', {}, word, '!')")
  await expectPage(page.getByText('second word!')).toBeVisible()
  edit(client, '  function Card', "  throw new Error('no page')\n  function Card")
  await dev.next(/Reloaded in/)
  await page.reload()
  await dev.next(/error in the page: .*no page/)
  edit(client, "  throw new Error('no page')\n", '')
  await expectPage(page.getByText('second word!')).toBeVisible({ timeout: 20_000 })

  await page.getByRole('textbox', { name: WEB_UI.composer }).fill('trip')
  await page.keyboard.press('Enter')
  await dev.next(/error in the listener for agent\/pre-step: TypeError.*\n {2}from src\/index\.ts:15/)
  const callDev = (...args) => machine.cli(['call', '--dev', 'share', ...args], { cwd: join(cwd, 'src') })
  expect(await callDev('{"by":4}')).toMatchObject({ status: 0, stdout: 'share 3\n', stderr: 'dividing by 4\n' })
  expect(await callDev('{"by":7}')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/needs approval: seven is odd\nPass --approve/),
  })
  edit(host, '12 / by', '12 / by +')
  expect(await callDev('{"by":4}')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not running the code on disk'),
  })
})

test('the inspector shows rows, turns and where the cache broke, calls a tool, and saves a turn as a test', async () => {
  const cwd = writeSharePlugin()
  const machine = newMachine({ UNSTEADY: '1', MY_API_KEY: 'hunter2hunter2' })
  asProject(machine, cwd)
  const dev = machine.startCli(['dev', '--port', '0'], { cwd, env: HOST_MEASURED })
  const [, webUi, url] = await dev.next(/Open (\S+)\nInspector (\S+)\n/)
  await dev.next(/Started in/)
  expect(new URL(url).search).toBe(new URL(webUi).search)
  expect((await fetch(new URL('/api/status', url), { method: 'POST', body: '[]' })).status).toBe(401)
  const page = await openPage(url)
  const tab = (name) => page.getByRole('link', { name, exact: true }).press('Enter')

  await tab('Rows')
  await expectPage(page.getByRole('row', { name: /^sample / })).toContainText(
    /active.*share.*agent\/pre-step, tools\/pre-execute.*\/word/,
  )
  await tab('Tools')
  await page.getByRole('spinbutton', { name: 'by' }).fill('0')
  await page.keyboard.press('Enter')
  await expectPage(page.getByRole('form', { name: 'share' })).toContainText(
    /Failed.*cannot <b>divide<\/b>.*src\/index\.ts:6/s,
  )
  await tab('Overview')
  await expectPage(page.getByRole('main')).toContainText(/In the tool share: Error: cannot <b>divide<\/b>/)
  await expectPage(page.locator('b')).toHaveCount(0)
  await tab('Logs')
  await page.getByLabel('Whose logs').selectOption('output')
  await expectPage(page.getByRole('row').filter({ hasText: 'dividing by 0' })).toHaveCount(1)
  await expectPage(page.getByRole('row').filter({ hasNotText: 'output' })).toHaveCount(0)

  // A coding agent joins the dev that is running, and the page follows live.
  await tab('Turns')
  const { use } = await connectMcp(machine, cwd)
  await use('run_turn', { prompt: 'My key is hunter2hunter2' })
  await expectPage(page.getByRole('heading', { name: 'My key is ⟦secret.MY_API_KEY⟧' })).toBeVisible()
  expect(await use('run_turn', { prompt: 'call share {"by":3}' })).toContain('share 4')
  const second = page.getByRole('region', { name: 'Step 2' })
  await expectPage(second).toContainText('The cache broke at count (plugin dsh-sample)')
  await expectPage(page.getByRole('region', { name: 'Step 1' })).toContainText(/share \{"by":3\} \d+ ms\s*share 4/)
  await second.getByText('Request').press('Enter')
  await expectPage(second).toContainText(/about \d{4,5} of 32768 tokens/)
  await second.getByText('Prompt sections').click()
  await second.getByText(/^count plugin/).click()
  await expectPage(second.getByText(/^Step \d+$/).last()).toBeVisible()

  await page.getByRole('button', { name: 'Save as test' }).click()
  await page.getByRole('button', { name: 'Run them and save' }).click()
  await expectPage(page.getByText(/Wrote tests\/unit\/call-share-by-3\.test\.ts/)).toBeVisible({ timeout: 60_000 })
  await dev.stop()
  expect(read(cwd, 'tests/unit/call-share-by-3.test.ts')).toContain('toHaveToolResult("share", "share 4")')
  // Under a debugger, which holds it for longer than its time limit.
  const runner = machine.start([join(ROOT, 'node_modules/.bin/vitest'), 'run', '--testTimeout=500'], {
    cwd,
    env: { ...UNMEASURED, DSH_DEV_INSPECT: `brk:${await freePort()}` },
  })
  const client = await attachDebugger((await runner.next(/Debugger listening on (\S+)\n/))[1])
  await client.send('Runtime.runIfWaitingForDebugger')
  await client.paused()
  await sleep(600)
  await client.send('Debugger.resume')
  const replayed = await runner.done
  expect(replayed.status, replayed.output).toBe(0)
})

test('what is open in a step stays open, and keeps the focus, while the step goes on', async () => {
  const cwd = writePlugin({
    head: `import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
async function untilReleased() {
  while (!existsSync(process.env.RELEASE_FILE)) await sleep(10)
  return 'released'
}`,
    body: toolSource('wait', 'untilReleased()'),
    files: { 'dsh-dev.yml': 'companions: []' },
  })
  const signals = tempDir()
  const machine = newMachine({ ...ANY_HOST, RELEASE_FILE: join(signals, 'release') })
  const dev = await startDev(machine, cwd)
  const page = await openPage(/Inspector (\S+)/.exec(dev.seen.output)[1])
  await page.getByRole('link', { name: 'Turns', exact: true }).click()
  const { use } = await connectMcp(machine, cwd)
  const turn = use('run_turn', { prompt: 'call wait {}' })
  const step = page.getByRole('region', { name: 'Step 1' })
  await expectPage(step).toContainText('wait {} running')
  await step.getByText('Request').press('Enter')
  await expectPage(step.getByText('Prompt sections')).toBeVisible()

  writeFiles(signals, { release: '' })
  expect(await turn).toContain('released')
  await expectPage(step).toContainText('released')
  await expectPage(step.getByText('Prompt sections')).toBeVisible()
  await expectPage(step.getByText('Request')).toBeFocused()
})

test('mcp starts a dev server of its own, and serves the loop', async () => {
  const cwd = writeSharePlugin()
  const { client, use } = await connectMcp(newMachine(ANY_HOST), cwd)
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'status',
    'wait_for_reload',
    'call_tool',
    'run_turn',
    'read_prompt',
    'logs',
    'api',
    'check',
  ])
  expect(await use('call_tool', { name: 'share', arguments: { by: 7 }, approve: true })).toMatch(/^share 1\.7/)
  const atOnce = [false, true, false].map((approve) =>
    use('call_tool', { name: 'share', arguments: { by: 7 }, approve }),
  )
  expect((await Promise.all(atOnce)).map((text) => text.startsWith('share 1.7'))).toEqual([false, true, false])
  edit(join(cwd, 'src/index.ts'), "'Steady.'", "'Steady.")
  expect(await use('wait_for_reload')).toMatch(/^error: [^]*src\/index\.ts:17/)
  edit(join(cwd, 'src/index.ts'), "'Steady.", "'Calm.'")
  expect(JSON.parse(await use('wait_for_reload')).state).toBe('ready')
  expect(JSON.parse(await use('read_prompt')).sections).toContainEqual({
    name: 'count',
    text: 'Calm.',
    source: 'plugin dsh-sample',
  })
  expect(await use('run_turn', { prompt: 'a\u2028b' })).not.toMatch(/^error/)
  expect(await use('logs', { from: 'output' })).toContain('dividing by 7')
  expect(await use('api', { name: 'tools.guard' })).toContain('guard(guard: ToolGuard)')
  expect(await use('call_tool', { name: 'shar' })).toMatch(/^error: .*\nThe nearest are share/)
  edit(join(cwd, 'package.json'), '"version": "1.0.0"', '"dependencies": { "mine": "link:x" }')
  expect(await use('check')).toMatch(/^error: [^]*LOCAL_DEPENDENCY/)
})

test('a breakpoint holds across a reload, and nothing times out while it is paused; dev --json tells of it all', async () => {
  const cwd = writeSharePlugin({ 'dsh-dev.yml': 'companions: []\nstartTimeout: 1' })
  const machine = newMachine()
  const dev = machine.startCli(['dev', '--port', '0', '--json', '--inspect-brk', await freePort()], { cwd })
  const event = async (name) => JSON.parse((await dev.next(new RegExp(`^\\{"event":"${name}".*\\n`, 'm')))[0])
  const { url } = await event('debugger')
  expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:/)
  const client = await attachDebugger(url)
  await client.send('Runtime.runIfWaitingForDebugger')
  await client.paused()
  const lineNumber = read(cwd, 'lib/index.js')
    .split('\n')
    .findIndex((line) => line.includes('let steps'))
  await client.send('Debugger.setBreakpointByUrl', {
    // This file alone: each of the host's packages has one of that name.
    urlRegex: `${RegExp.escape(cwd)}/lib/index\\.js$`,
    lineNumber,
  })
  const map = new SourceMap(JSON.parse(read(cwd, 'lib/index.js.map')))
  const stopsInSource = async () => {
    const { location } = await client.paused()
    expect(map.findEntry(location.lineNumber, location.columnNumber)).toMatchObject({
      originalSource: '../src/index.ts',
      originalLine: 15,
    })
  }
  await client.send('Debugger.resume')
  await stopsInSource()
  await client.send('Debugger.resume')
  expect(await event('ready')).toMatchObject({ how: 'started' })

  edit(join(cwd, 'src/index.ts'), 'first word', 'second word')
  await stopsInSource()
  // Longer than startTimeout, and than a host may be silent.
  await sleep(5000)
  await client.send('Debugger.resume')
  expect(await event('ready')).toMatchObject({ how: 'reloaded' })
  expect(
    (await dev.stop()).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).event),
  ).not.toContain('failure')
})
