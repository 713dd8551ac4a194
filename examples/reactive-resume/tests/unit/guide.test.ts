import { expect, test } from 'dsh-dev-platform/vitest'
import { RESUME_ID, startAccount } from '../account.ts'

const account = await startAccount()
test.override('dshOptions', account.options)

test('all that the guide names is in the server card, and the model can reach it', async ({ dsh }) => {
  dsh.model.script('Hello.')
  await dsh.send('Hi')
  const [{ messages, tools }] = dsh.model.requests
  const guide = /To work on the user's resumes[^]*?guess one\./.exec(messages[0].content)[0]
  const card = await (await fetch(`${account.url}/.well-known/mcp/server-card.json`)).json()
  const offered = tools.map((tool) => tool.function.name)

  const named = [...guide.matchAll(/mcp__resume__(\w+)/g)].map(([, name]) => name)
  expect(named).toEqual(['read_resume', 'apply_resume_patch', 'unlock_resume', 'list_resumes'])
  expect(card.tools.map((tool) => tool.name)).toEqual(expect.arrayContaining(named))
  expect(offered).toEqual(
    expect.arrayContaining([...card.tools.map((tool) => `mcp__resume__${tool.name}`), 'resume_schema']),
  )
  expect(guide).toContain(`${card.resources[0].uri} that you need with resume_schema`)

  const schemaAt = async (path) => (await dsh.call('resume_schema', { path })).text
  expect(await schemaAt('')).toBe('Ask for one of: /basics, /customSections.')
  expect(await schemaAt('/customSections/-/title')).toBe('{"type":"string"}')
  expect(await schemaAt('/basics/constructor')).toContain('There is: /basics/headline.')

  for (const tool of ['delete_resume', 'remove_application_document'])
    expect((await dsh.call(`mcp__resume__${tool}`, { id: RESUME_ID })).text).toContain('needs approval')
  expect(account.resume.isDeleted).toBeUndefined()
})
