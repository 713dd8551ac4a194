import { expect, test } from 'dsh-dev-platform/playwright'
import { checkOutRealCode } from '../repository.ts'

test('the model indexes the workspace and reads a call path', async ({ dsh }) => {
  checkOutRealCode(dsh.workspace)
  const explore = { tool: 'codegraph_explore', args: { query: 'how applyChanges reaches writeText' } }
  dsh.model.script({ calls: [{ tool: 'codegraph_init' }] }, { calls: [explore] }, 'Through apply().')

  const turn = await dsh.send('How does a planned change get written?')

  expect(turn).toHaveToolResult('codegraph_explore', 'export async function applyChanges(')
  expect(turn).toHaveToolResult('codegraph_explore', /applyChanges[^]*calls[^]*writeText/)
  await expect(dsh.toolCalls).toContainText(['codegraph_init', 'codegraph_explore'])
})
