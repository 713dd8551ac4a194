import { expect, test } from 'vitest'
import { promptsOfTurns, turnMatchers } from '../../src/testing/matchers.ts'

const turn = {
  reply: 'Done.',
  toolCalls: [
    { name: 'read', args: { path: 'a', more: 1 }, result: 'text', isError: false },
    { name: 'write', args: {}, result: 'denied', isError: true },
  ],
}
promptsOfTurns.set(turn, { guide: 'Be kind.' })

test.each([
  ['toHaveCalledTool', ['read', { path: 'a' }], ['read', { path: 'b' }], 'called read {"path":"a","more":1}'],
  ['toHaveToolResult', ['read', /^t/g], ['write', 'denied'], 'which failed with "denied"'],
  ['toHaveToolError', ['write'], ['read', 'text'], 'which returned "text"'],
  ['toHaveReplied', ['Done'], ['done'], 'replied "Done."'],
  ['toHavePromptSection', ['guide', 'kind'], ['toString'], 'The sections were guide.'],
])('%s passes, fails, and says what it saw', (name, right, wrong, seen) => {
  const [passing, failing] = [right, wrong].map((args) => turnMatchers[name](turn, ...args))
  expect([passing.pass, failing.pass, failing.message()]).toEqual([true, false, expect.stringContaining(seen)])
})
