import { expect, test } from 'dsh-dev-platform/vitest'
import { CHANNEL } from '../../src/api.ts'

test.override('dshOptions', { pluginConfig: { 'dsh-my-plugin': { tip: 'Drink water.' } } })

test('the host serves the tip', async ({ dsh }) => {
  expect(await dsh.rpc(CHANNEL, 'tip')).toBe('Drink water.')
})
