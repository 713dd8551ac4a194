import { expect, test } from 'dsh-dev-platform/vitest'

test.override('dshOptions', { pluginConfig: { hello: { greeting: 'Ahoy' } } })

test('it greets with the configured word', async ({ dsh }) => {
  expect(await dsh.call('greet', { name: 'Ada' })).toMatchObject({ text: 'Ahoy, Ada!' })
})
