import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Masking } from '../../src/model/tape/mask.ts'
import { secretsIn } from '../../src/protocol/secrets.ts'
import { awkward } from '../support/chat.ts'

test('what is masked is filled back exactly', async () => {
  await fc.assert(
    fc.property(awkward, (text) => {
      const masking = new Masking({ cwd: '/w' })
      expect(masking.fill(masking.request(text))).toBe(text)
    }),
  )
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
