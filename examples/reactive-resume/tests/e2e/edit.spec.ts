import { expect, test } from 'dsh-dev-platform/playwright'
import { RESUME_ID, startAccount } from '../account.ts'

const account = await startAccount()
test.use({ dshOptions: account.options })

test('the model finds a locked resume, unlocks it and changes the headline', async ({ dsh }) => {
  const call = (tool, args) => ({ calls: [{ tool: `mcp__resume__${tool}`, args }] })
  const patch = call('apply_resume_patch', {
    id: RESUME_ID,
    operations: [{ op: 'replace', path: '/basics/headline', value: 'Programmer' }],
  })
  const steps = [
    call('read_resume', { id: 'main' }),
    call('list_resumes'),
    call('read_resume', { id: RESUME_ID }),
    patch,
    call('unlock_resume', { id: RESUME_ID }),
    patch,
  ]
  dsh.model.script(...steps, 'I unlocked it and changed the headline.')

  const turn = await dsh.send('Change my headline to Programmer.')

  expect(turn.toolCalls.filter((made) => made.isError).map((made) => made.result)).toEqual([
    expect.stringContaining('Not Found'),
    expect.stringContaining('RESUME_LOCKED'),
  ])
  expect(account.resume.data.basics.headline).toBe('Programmer')
  await expect(dsh.replies.last()).toContainText('changed the headline')
})
