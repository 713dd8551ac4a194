import { expect, test } from 'dsh-dev-platform/vitest'

test('a note reaches the model in another session, after a restart', async ({ dsh }) => {
  expect(await dsh.command('/note')).toMatchObject({ isError: true })
  await dsh.command('/note Call me {{Ada}}')
  await dsh.restart()
  await dsh.newSession()

  dsh.model.script({ calls: [{ tool: 'skill', args: { name: 'review-notes' } }] }, 'There is one note.')
  const turn = await dsh.send('Tidy my notes.')

  expect(turn).toHavePromptSection('dsh-my-plugin:guide', '/note')
  expect(turn).toHaveToolResult('skill', 'Group the notes')
  expect(JSON.stringify(dsh.model.requests[0].messages)).toContain('Call me {{Ada}}')
})
