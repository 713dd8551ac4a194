import { expect, test } from 'dsh-dev-platform/vitest'

test("the model gets the server's tool, and the guide to it", async ({ dsh }) => {
  dsh.model.script({ calls: [{ tool: 'mcp__my-plugin__add', args: { a: 2, b: 3 } }] }, 'It is 5.')

  expect(await dsh.send('What is 2 + 3?')).toHaveToolResult('mcp__my-plugin__add', '5')
  expect(dsh.model.requests[0].messages[0].content).toContain('Use mcp__my-plugin__add for sums')
})
