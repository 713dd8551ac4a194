import { globSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ANY_HOST, HOST_MEASURED, ROOT, UNMEASURED, newMachine, read } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { warmMachine } from '../support/pool.ts'
import { asProject } from '../support/project.ts'

const BODY = `const file = (await import('@deepseek-ai/dsh-home-paths')).dshHomePath('notes.txt')
const notes = () => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '')
let calls = 0
ctx.inject(['commands', 'systemPrompt'], (own) => {
  own.commands.register({ name: 'note', description: 'Keeps a note', handler: ({ rawInput }) => (fs.appendFileSync(file, rawInput), { kind: 'success', text: 'Noted' }) })
  own.systemPrompt.section({ name: 'notes', order: 150, text: () => 'Notes:' + notes() })
})
ctx.on('tools/pre-execute', (call, next) => (call.arguments.text === 'risky' ? { kind: 'ask', reason: 'it is risky' } : next()))
${toolSource('say', "args.text === 'fail' ? Promise.reject(new Error('no voice')) : config.word.get() + ' ' + ++calls")}`

const SHARED = `
  dsh.model.script()
  expect(await dsh.command('/note milk')).toEqual({ isError: false, text: 'Noted' })
  await expect(dsh.send('/note eggs')).rejects.toThrow('dsh.command()')
  await expect(dsh.command('/nonesuch')).rejects.toThrow('There are /')
  const first = await dsh.send('call say {"text":"risky"}', { approvals: 'allow' })
  expect(first).toHaveToolResult('say', 'one 1')
  expect(first).toHavePromptSection('notes', 'milk')
  expect(() => expect(first).toHavePromptSection('notes', 'eggs')).toThrow('It was "Notes: milk"')
  expect(() => expect(first).toHaveToolError('say')).toThrow('which returned')
  const older = await dsh.session()

  await dsh.settings.write({ word: 'two' })
  expect(await dsh.newSession()).not.toBe(older)
  expect(await dsh.send('call say {"text":"fail"}')).toHaveToolError('say', /no voice/)
  expect(await dsh.events('turn/end')).toHaveLength(1)
  await dsh.restart()
  expect(await dsh.settings.read()).toEqual({ word: 'two' })
  expect(await dsh.send('call say')).toHaveToolResult('say', 'two 1')
  expect(await dsh.events('turn/end')).toHaveLength(2)
  await dsh.resume(older)
  await dsh.reload()
  expect(await dsh.send('call say')).toHaveToolResult('say', 'two 1')
  expect(JSON.stringify(dsh.model.requests.at(-1))).toContain('risky')
`

const VITEST = `import { expect, test } from 'dsh-dev-platform/vitest'
test('a life', async ({ dsh }) => {${SHARED}})
test('nothing hangs', async ({ dsh }) => {
  dsh.model.script()
  await expect(dsh.send('call say {"text":"risky"}')).rejects.toThrow(/it is risky[^]*approvals: 'allow'/)
  expect(await dsh.call('say', { text: 'risky' })).toMatchObject({ isError: true, text: 'say needs approval: it is risky' })
  expect(await dsh.send('call ask_user_question {"questions":[{"id":"a","question":"Why?"}]}')).toHaveToolError('ask_user_question', 'no page')
  // It came from a host that was booted ahead, and has nothing of the test before.
  expect(await dsh.send('call say')).toHavePromptSection('notes', /^Notes:$/)
})
test('subagents and compaction', async ({ dsh }) => {
  dsh.model.script(({ messages }) => {
    const said = JSON.stringify(messages.filter(({ role }) => role === 'user'))
    if (messages.some(({ role }) => role === 'tool') || said.includes('word word')) return 'Done.'
    return { calls: [said.includes('Delegate') ? { tool: 'subagent', args: { description: 'Speak', prompt: 'Say it.' } } : { tool: 'say' }] }
  })
  await dsh.send('Delegate')
  await expect.poll(async () => (await dsh.subagentTurns())[0]?.toolCalls, { timeout: 20_000 }).toMatchObject([{ name: 'say', result: 'one 1' }])
  await dsh.send('word '.repeat(3000))
  await dsh.compact()
  await dsh.send('word word')
  expect(JSON.stringify(dsh.model.requests.at(-1).messages.slice(1))).not.toContain('Delegate')
})
`

const PLAYWRIGHT = `import { expect, test } from 'dsh-dev-platform/playwright'
test('a life', async ({ dsh }) => {${SHARED}
  await expect(dsh.replies).toHaveCount(2)
  await expect(dsh.slot('conversation.view')).toContainText('risky')
  await expect((await dsh.openSettings('search')).getByRole('textbox')).toBeVisible()
})
`

test.each([
  ['vitest', ['run', '--hookTimeout=60000', '--testTimeout=90000']],
  ['playwright', ['test']],
])("the fixtures for a plugin's whole life, in %s", async (runner, args) => {
  const cwd = writePlugin({
    head: "import fs from 'node:fs'\nimport Schema from '@deepseek-ai/schemastery'\nexport const Config = Schema.object({ word: Schema.string().default('one').volatile() })",
    body: BODY,
    manifest: {
      exports: { '.': './index.js', './client': './client.js', './package.json': './package.json' },
      dsh: { bundle: { patch: './cordis.patch.yml' }, client: { platform: 'web' } },
    },
    files: {
      'client.js': read(ROOT, 'tests/fixtures/slots.page.js'),
      ...(runner === 'vitest'
        ? { 'life.test.ts': VITEST }
        : {
            'tests/e2e/life.spec.ts': PLAYWRIGHT,
            'playwright.config.ts': read(ROOT, 'templates/common/playwright.config.ts'),
          }),
    },
  })
  const machine = warmMachine()
  asProject(machine, cwd)
  const { status, output } = await machine.run([join(ROOT, 'node_modules/.bin', runner), ...args], {
    cwd,
    env: runner === 'vitest' ? HOST_MEASURED : {},
  })
  expect(status, output).toBe(0)
  // The host that waits for another test takes its folder with it.
  for (const pid of machine.processes()) process.kill(pid)
  await expect.poll(() => globSync('dsh-dev-*', { cwd: machine.tmp })).toEqual([])
})

test('under retry, a fault that comes each time fails each time', async () => {
  const cwd = writePlugin({
    files: {
      'a.test.ts': `import { test } from 'dsh-dev-platform/vitest'
test('again', { retry: 1 }, async ({ dsh }) => void (dsh.model.script('Hello.', 'Never asked for.'), await dsh.send('Hi')))`,
    },
  })
  const machine = newMachine({ ...ANY_HOST, ...UNMEASURED })
  asProject(machine, cwd)
  const vitest = [join(ROOT, 'node_modules/.bin/vitest'), 'run', '--hookTimeout=60000', '--testTimeout=60000']
  expect(await machine.run(vitest, { cwd })).toMatchObject({ status: 1, output: expect.stringMatching(/retry x1/) })
})
