import { expect, test } from 'dsh-dev-platform/vitest'
import { CHANNEL } from '../../src/api.ts'

test('the city and the key survive a restart, and the key never goes back to the page', async ({ dsh }) => {
  await dsh.rpc(CHANNEL, 'save', { city: 'Lima', key: 'a-key-for-this-test' })
  await dsh.restart()

  expect(await dsh.settings.read()).toEqual({ city: 'Lima' })
  expect(await dsh.rpc(CHANNEL, 'read')).toEqual({ city: 'Lima', hasKey: true })
  expect((await dsh.call('forecast_place')).text).toBe('Lima, with API key')
})
