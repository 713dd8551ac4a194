import { expect, test } from 'dsh-dev-platform/playwright'

// The committed tape is from a very small model, which needs the short prompt and this plain hint.
test.use({ dshOptions: { preset: 'minimal' } })

test('the model greets Ada with the tool', async ({ dsh }) => {
  const turn = await dsh.send('Greet Ada. Answer only with a <tool_call> to greet.')

  // Invariants, not steps: a model may take any way to them.
  expect(turn).toHaveCalledTool('greet', { name: 'Ada' })
  expect(turn).toHaveToolResult('greet', 'Ada')
  await expect(dsh.toolCalls.filter({ hasText: 'greet' }).first()).toBeVisible()
})
