import { expect, test } from 'dsh-dev-platform/playwright'

test('the model adds with the MCP server', async ({ dsh }) => {
  // Delete this line and run "npm run test:e2e:record" to test against a real model's tape.
  dsh.model.script({ calls: [{ tool: 'mcp__my-plugin__add', args: { a: 20, b: 22 } }] }, 'It is 42.')

  const turn = await dsh.send('What is 20 + 22?')

  expect(turn).toHaveToolResult('mcp__my-plugin__add', '42')
  await expect(dsh.replies.last()).toContainText('42')
})
