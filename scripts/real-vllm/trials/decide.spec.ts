import { expect, test } from 'dsh-dev-platform/playwright'

test('the address that plugins are given decides', async ({ dsh }) => {
  const questions = { wet: { type: 'noul' }, season: { type: 'choice', criteria: { summer: null, winter: null } } }
  const body = JSON.stringify({ model: 'qwen3-4b-systemone', state: 'It is raining.', questions })
  const command = `curl -s "$SYSTEMONE_URL" -H 'content-type: application/json' -d '${body}'`
  const { answers } = JSON.parse((await dsh.call('bash', { command, description: 'Decide' })).text)
  expect(answers.wet.noul).toBeGreaterThan(0)
  expect(['summer', 'winter']).toContain(answers.season.choice)
})
