import { existsSync, lstatSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect as expectPage } from '@playwright/test'
import { expect, test } from 'vitest'
import { WEB_UI } from '../../src/host/web-ui/selectors.ts'
import { openPage } from '../support/browser.ts'
import { connectMcp } from '../support/mcp-client.ts'
import { ANY_HOST, HOST_MEASURED, ROOT, UNMEASURED, newMachine, read, tempDir, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

/** `did(what)` in the plugin adds a line to a file outside every temporary home. */
function journal() {
  const path = join(writeFiles(tempDir(), { journal: '' }), 'journal')
  return {
    head: `import fs from 'node:fs'\nconst did = (what) => fs.appendFileSync(${JSON.stringify(path)}, what + '\\n')`,
    lines: () => read(path).split('\n').filter(Boolean),
  }
}

test('check runs no timer early, by the clock either, and keeps XDG folders in its own home', async () => {
  const { head, lines } = journal()
  const cwd = writePlugin({
    head: `${head}\nimport { homedir } from 'node:os'\nimport { setTimeout as sleep } from 'node:timers/promises'\nconst DAY = 86_400_000`,
    body: `setTimeout(() => did('purge'), 20 * DAY).unref()
const mail = () => setTimeout(() => (did('mail'), mail()), DAY).unref(); mail()
void sleep(DAY, 0, { ref: false }).then(() => did('woke'))
ctx.effect(() => { const timer = setInterval(() => did('sync'), 240_000); return () => clearInterval(timer) })
ctx.inject(['systemPrompt'], ({ systemPrompt }) => {
  const due = performance.timeOrigin + 120_000
  systemPrompt.section({ name: 'job', order: 150, text: () => (Date.now() > due && did('job'), 'Steady.') })
  systemPrompt.section({ name: 'clock', order: 151, text: 'It is ' + process.env.NOW })
})
for (const name of ['CACHE_HOME', 'CONFIG_HOME', 'DATA_HOME', 'STATE_HOME', 'RUNTIME_DIR'])
  if (!process.env['XDG_' + name]?.startsWith(homedir() + '/')) did(name)`,
    files: { 'dsh-dev.yml': 'env: [NOW]' },
  })
  const env = { ...HOST_MEASURED, NOW: new Date(Date.now() + 5000).toISOString().slice(11, 16) }
  const { status, stdout } = await newMachine(env).cli(['check', '--json'], { cwd })
  expect(lines()).toEqual([])
  const warnings = JSON.parse(stdout).hosts[0].findings.filter((one) => one.status === 'warn')
  expect([status, warnings.map(({ code, line }) => [code, line])]).toEqual([
    0,
    [
      ['LEFTOVER', 9],
      ['LEFTOVER', 10],
      ['LEFTOVER', 11],
      ['PROMPT_UNSTEADY', 16],
    ],
  ])
  expect(warnings.map(({ detail }) => detail)).toEqual(Array(4).fill(expect.stringContaining('not checked')))
})

test('the inspector runs a tool once for a double click, and a saved test runs only what ran, with the same answers', async () => {
  const { head, lines } = journal()
  const cwd = writePlugin({
    head,
    body: `${toolSource('act', "(did(args.text), 'done')")}
ctx.on('tools/pre-execute', (call, next) => {
  if (call.arguments.text === 'dev only' && process.env.DSH_DEV) return { kind: 'deny', reason: 'Not here.' }
  return call.arguments.text?.startsWith('ask') ? { kind: 'ask', reason: 'Sure?' } : next()
})`,
    files: { 'dsh-dev.yml': 'companions: []' },
  })
  const script = ({ messages }) => {
    const { role, content } = messages.findLast((one) => one.role === 'tool' || JSON.stringify(one).includes('Act:'))
    const texts = role === 'tool' ? [] : /Act: ([\w ,]+)/.exec(JSON.stringify(content))[1].split(', ')
    return texts.length > 0 ? { calls: texts.map((text) => ({ tool: 'act', args: { text } })) } : 'Over.'
  }
  const model = await startModel((request) => (request.tools?.length ? script(request) : 'A title'))
  const machine = newMachine({ ...ANY_HOST, LLM_BASE_URL: model.baseUrl })
  asProject(machine, cwd)
  const dev = machine.startCli(['dev', '--port', '0'], { cwd })
  await dev.next(/Started in/)
  await expect.poll(() => dev.seen.output).toMatch(/Inspector \S+\n/)
  const page = await openPage(/Inspector (\S+)/.exec(dev.seen.output)[1])
  const chat = await openPage(/Open (\S+)\n/.exec(dev.seen.output)[1])

  await page.getByRole('link', { name: 'Tools', exact: true }).click()
  await page.getByRole('textbox', { name: 'text' }).fill('clicked')
  await page.getByRole('button', { name: 'Call' }).dblclick({ delay: 60 })
  await expectPage(page.getByRole('form', { name: 'act' })).toContainText('done')
  expect(lines()).toEqual(['clicked'])

  await chat.getByRole('textbox', { name: WEB_UI.composer }).fill('Act: ask yes, ask no')
  await chat.keyboard.press('Enter')
  await chat.locator(WEB_UI.approval).getByRole('button', { name: WEB_UI.allow }).click()
  await expect.poll(lines).toContain('ask yes')
  await chat.locator(WEB_UI.approval).getByRole('button', { name: WEB_UI.reject }).click()
  await expectPage(chat.getByText('Over.')).toBeVisible()
  await page.getByRole('link', { name: 'Turns', exact: true }).click()
  await expectPage(page.getByText('Over.')).toBeVisible()
  await page.getByRole('button', { name: 'Save as test' }).click()
  await expectPage(page.getByRole('listitem')).toHaveText(['act {"text":"ask yes"}'])
  expect(lines()).toEqual(['clicked', 'ask yes'])
  await page.getByRole('button', { name: 'Run them and save' }).dblclick()
  await expectPage(page.getByText(/Wrote tests\/unit/)).toBeVisible({ timeout: 60_000 })
  expect(lines()).toEqual(['clicked', 'ask yes', 'ask yes'])

  // A clean host would let this one through.
  await (await connectMcp(machine, cwd)).use('run_turn', { prompt: 'Act: dev only' })
  await expectPage(page.getByRole('heading', { name: 'Act: dev only' })).toBeVisible()
  await page.getByRole('button', { name: 'Save as test' }).click()
  await expectPage(page.getByRole('alert')).toContainText('did not run in the recorded turn', { timeout: 60_000 })
  await dev.stop()

  expect(read(cwd, 'tests/unit/act-ask-yes-ask-no.test.ts')).toContain('{ approvals: ["allow","reject"] }')
  const vitest = [join(ROOT, 'node_modules/.bin/vitest'), 'run', '--testTimeout=60000']
  const { status, output } = await machine.run(vitest, { cwd, env: UNMEASURED })
  expect([status, lines()], output).toEqual([0, ['clicked', 'ask yes', 'ask yes', 'ask yes']])
})

test('init leaves a dangling link as it is', async () => {
  const cwd = writePlugin({ body: toolSource('say') })
  const elsewhere = tempDir()
  for (const name of ['AGENTS.md', 'dsh-dev.yml']) symlinkSync(join(elsewhere, name), join(cwd, name))
  const init = () => newMachine({ ...ANY_HOST, ...UNMEASURED }).cli(['init'], { cwd })
  symlinkSync(join(elsewhere, 'ignore'), join(cwd, '.gitignore'))
  expect(await init()).toMatchObject({ status: 2, stderr: expect.stringMatching(/\.gitignore is a link/) })
  expect(existsSync(join(cwd, 'tests'))).toBe(false)

  writeFiles(elsewhere, { ignore: '' })
  const { status, output } = await init()
  const areLinks = ['AGENTS.md', 'dsh-dev.yml', '.gitignore'].map((name) => lstatSync(join(cwd, name)).isSymbolicLink())
  expect([status, areLinks, readdirSync(elsewhere)], output).toEqual([0, [true, true, true], ['ignore']])
})
