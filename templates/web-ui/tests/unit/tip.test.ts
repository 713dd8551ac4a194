import { expect, test } from 'dsh-dev-platform/vitest'
import { TIP_PATH } from '../../src/api.ts'

test.override('dshOptions', { pluginConfig: { 'dsh-my-plugin': { tip: 'Drink water.' } } })

test('the host serves the tip', async ({ dsh }) => {
  const response = await fetch(new URL(TIP_PATH, dsh.url))
  expect(await response.json()).toEqual({ tip: 'Drink water.' })
})
