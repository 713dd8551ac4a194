import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Masking } from '../../src/model/tape/mask.ts'
import { suggestMasks } from '../../src/model/tape/suggest-mask.ts'
import { secretsIn } from '../../src/util/secrets.ts'
import { awkward, user } from '../support/chat.ts'

test('what is masked is filled back exactly', async () => {
  await fc.assert(
    fc.property(awkward, (text) => {
      const masking = new Masking({ cwd: '/w' })
      expect(masking.fill(masking.request(text))).toBe(text)
    }),
  )
})

test('a secret that is cut short is masked, and another of its name is masked alike', () => {
  const masked = (key) =>
    new Masking({ 'secret.KEY': key }).request(`401 for ${key.slice(0, 12)}… or ${key.slice(0, 9)}...`)
  expect(masked('fake-0123456789abcdef')).toBe('401 for ⟦secret.KEY:cut⟧… or ⟦secret.KEY:cut⟧...')
  expect(masked('other-9876543210fedcba')).toBe(masked('fake-0123456789abcdef'))
})

test('secrets are found by the names that they go under', () => {
  const table = {
    HOME: '/home/me',
    MAX_TOKENS: '4096',
    row: { apiKey: 'sk-123456', headers: { Authorization: 'Bearer abcdefg' } },
  }
  expect(Object.values(secretsIn(table)).sort()).toEqual(['abcdefg', 'sk-123456'])

  process.env.RX_AUTH = 'from-a-variable'
  const config = {
    keyword: 'search',
    sortKey: 'createdAt',
    secret: '/k9+base64==',
    tokens: { prod: 'nested-one' },
    apiKey: { source: 'process.env.RX_AUTH' },
  }
  expect(Object.values(secretsIn(config))).toEqual(['/k9+base64==', 'nested-one', 'from-a-variable'])
})

test('a miss gets a masks line only if that would mend it, and only for what looks volatile', () => {
  const suggested = (was, is) => suggestMasks({ messages: [user(was)] }, { messages: [user(is)] })
  expect(suggested('Queued J-104 at once', 'Queued J-99 at once')).toBe("masks: { volatile: 'J-\\d+' }")
  expect(suggested('Took 12 ms', 'Took 7 ms')).toBe("masks: { volatile: 'Took \\d+' }")
  expect(suggested('Hello, Ada', 'Hello, Bo')).toBeUndefined()
  expect(suggested('Queued J-104', 'Dropped J-99')).toBeUndefined()
})
