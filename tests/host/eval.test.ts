import { join } from 'node:path'
import { expect as expectPage } from '@playwright/test'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser.ts'
import { newMachine } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello } from '../support/plugins.ts'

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
  const machine = newMachine({ LLM_BASE_URL: model.baseUrl })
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
