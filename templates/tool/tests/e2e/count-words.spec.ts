import { expect, test } from 'dsh-dev-platform/playwright'

test('the model counts words with the tool', async ({ dsh }) => {
  // Delete this line and run "npm run test:e2e:record" to test against a real model's tape.
  dsh.model.script({ calls: [{ tool: 'count_words', args: { text: 'to be or not' } }] }, 'That is 4 words.')

  const turn = await dsh.send('How many words are in "to be or not"? Use count_words.')

  expect(turn).toHaveToolResult('count_words', '4 words')
  await expect(dsh.toolCalls).toContainText(['count_words'])
})
