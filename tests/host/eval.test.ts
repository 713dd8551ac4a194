import { globSync } from 'node:fs'
import { join } from 'node:path'
import { expect as expectPage } from '@playwright/test'
import { expect, test } from 'vitest'
import { sendJson } from '../../src/util/http.ts'
import { openPage } from '../support/browser.ts'
import { ANY_HOST, UNMEASURED, newMachine, read } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'
import { sendChunks, startUpstream } from '../support/upstream.ts'

const CASES = `cases:
  - { name: greets, prompt: Greet Ada., calls: { tool: greet, args: { name: Ada } }, says: hello }`

test('eval counts passes and failures, leaves server errors out, gates, compares and shows transcripts', async () => {
  const greet = (name) => ({ calls: [{ tool: 'greet', args: { name } }] })
  const replies = [
    greet('Ada'),
    { error: { status: 500, message: 'out of memory' } },
    greet('<b>Bo</b>'),
    greet('Ada'),
    greet('Long'),
  ]
  const model = await startModel(({ messages }) => {
    const result = messages.find(({ role }) => role === 'tool')?.content
    return result?.includes('Long') ? { error: { status: 400, message: 'too long' } } : (result ?? replies.shift())
  })
  const machine = newMachine({ ...ANY_HOST, LLM_BASE_URL: model.baseUrl })
  const cwd = copyOfHello({ 'evals/greet.yml': CASES, 'typo.yml': 'cases: [{ name: a, prompt: b, neverCalls: gret }]' })
  const evaluate = (...args) => machine.cli(['eval', ...args], { cwd })

  const first = await evaluate('--runs', '3', '--concurrency', '2', '--min', '60%', '--json', '--html', 'page.html')
  const run = JSON.parse(first.stdout)
  expect([first.status, run]).toMatchObject([
    1,
    { ok: false, model: 'scripted', passed: 1, judged: 2, errors: 1, rate: 0.5 },
  ])
  expect(first.stderr).toMatch(/^3\/3 /m)
  const page = await openPage(`file://${join(cwd, 'page.html')}`)
  await page.getByText('called greet, but not with {"name":"Ada"}').click()
  await expectPage(page.getByText('Result: Hello, <b>Bo</b>!')).toBeVisible()

  expect(await evaluate('--runs', '1', '--min', '0.6', '--compare', run.saved)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /greets +1\/1 100% +21% to 100% +\d{4,} \+ \d+[^]*From 1\/2 50% to 1\/1 100%. That may well be noise/,
    ),
  })
  expect(JSON.parse((await evaluate('--runs', '1', '--json')).stdout)).toMatchObject({
    passed: 0,
    judged: 1,
    errors: 0,
  })
  expect(await evaluate('typo.yml', '--runs', '1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('The nearest are gre'),
  })
})

const BUSY = { error: { status: 500, message: 'busy' } }
const GREET = { calls: [{ tool: 'greet', args: { name: 'Ada' } }] }

test('a run that has called a forbidden tool fails, though a 500 follows; too few judged runs is exit 3', async () => {
  const replies = [GREET, BUSY, GREET, BUSY, 'Five.', BUSY, BUSY, 'Five.']
  const model = await startModel(() => replies.shift())
  const machine = newMachine({ ...ANY_HOST, LLM_BASE_URL: model.baseUrl, ...UNMEASURED })
  const cwd = copyOfHello({ 'evals/greet.yml': 'cases: [{ name: sum, prompt: Add., neverCalls: greet }]' })
  const evaluate = async () => {
    const { status, stdout } = await machine.cli(['eval', '--runs=3', '--concurrency=1', '--min=0.9', '--json'], {
      cwd,
    })
    return { status, ...JSON.parse(stdout) }
  }
  expect(await evaluate()).toMatchObject({ status: 1, ok: false, passed: 1, judged: 3, errors: 0 })
  expect(await evaluate()).toMatchObject({ status: 3, ok: false, passed: 1, judged: 1, errors: 2 })
})

test('a silent server and a hung tool time out, and Ctrl-C saves the runs that had finished', async () => {
  const silence = new Promise(() => {})
  const replies = [silence, { calls: [{ tool: 'hang', args: {} }] }, 'Five.', silence]
  const model = await startModel(() => replies.shift())
  const cwd = writePlugin({
    body: toolSource('hang', 'new Promise(() => {})'),
    files: { 'evals/a.yml': 'cases: [{ name: sum, prompt: Add., says: five }]' },
  })
  const machine = newMachine({ ...ANY_HOST, LLM_BASE_URL: model.baseUrl })
  const running = machine.startCli(['eval', '--runs=4', '--concurrency=1', '--timeout=5'], { cwd })
  await running.next(/3\/4 pass/)
  expect(await running.stop('SIGINT')).toMatchObject({ status: 130, stderr: expect.stringContaining('Saved the runs') })
  const [file] = globSync('reports/eval/*.json', { cwd })
  const { isPartial, cases } = JSON.parse(read(cwd, file))
  expect([isPartial, cases[0].trials.map(({ outcome, reasons }) => [outcome, reasons.at(-1)])]).toEqual([
    true,
    [
      ['error', 'The server had not finished its answer after 5 s (--timeout)'],
      ['fail', 'hang had not returned after 5 s (--timeout)'],
      ['pass', undefined],
    ],
  ])
})

test('a 429 costs a run neither its result nor its time, and a cut prompt stops eval without blaming the plugin', async () => {
  const { baseUrl, posted } = await startUpstream((response, body) => {
    if (!body) return sendJson(response, 200, { data: [] })
    if (posted.length === 1) return response.writeHead(429, { 'retry-after': '5' }).end()
    const isCut = posted.length > 2
    sendChunks(response, [
      { choices: [{ delta: { content: isCut ? 'What?' : 'Five.' }, finish_reason: 'stop' }] },
      { choices: [], usage: { prompt_tokens: isCut ? 4096 : 7000 } },
    ])
  })
  const cwd = copyOfHello({ 'evals/greet.yml': 'cases: [{ name: sum, prompt: Add., says: five }]' })
  const machine = newMachine({ LLM_BASE_URL: baseUrl, ...UNMEASURED })
  expect(await machine.cli(['eval', '--runs=3', '--concurrency=1', '--timeout=5'], { cwd })).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/cut the prompt: it read 4096 tokens[^]*OLLAMA_CONTEXT_LENGTH=32768/),
  })
  const [file] = globSync('reports/eval/*.json', { cwd })
  expect(JSON.parse(read(cwd, file))).toMatchObject({ passed: 1, judged: 1, errors: 0, isPartial: true })
})
