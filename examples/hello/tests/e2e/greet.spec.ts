import { expect, test } from 'dsh-dev-platform/playwright'

// The committed tape is from a very small model, which needs the short system prompt and the call spelled out.
test.use({ dshOptions: { preset: 'minimal' } })

test('the model greets Ada with the tool', async ({ dsh }) => {
  const turn = await dsh.send(
    'Greet Ada with this call:\n<tool_call>\n{"name": "greet", "arguments": {"name": "Ada"}}\n</tool_call>',
  )

  // Invariants, not steps: a model may take any way to them.
  expect(turn).toHaveCalledTool('greet', { name: 'Ada' })
  expect(turn).toHaveToolResult('greet', 'Ada')
  await expect(dsh.toolCalls.filter({ hasText: 'greet' }).first()).toBeVisible()
})
