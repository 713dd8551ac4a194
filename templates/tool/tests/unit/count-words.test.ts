import { expect, test } from 'dsh-dev-platform/vitest'

test.override('dshOptions', { pluginConfig: { 'dsh-my-plugin': { maxLength: 20 } } })

test('it counts words, up to its limit', async ({ dsh }) => {
  expect(await dsh.call('count_words', { text: ' one  two ' })).toMatchObject({ value: 2, text: '2 words' })
  expect(await dsh.call('count_words', { text: 'word '.repeat(5) })).toMatchObject({ isError: true })
})
