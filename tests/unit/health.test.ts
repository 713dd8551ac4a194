import { expect, test } from 'vitest'
import { healthOf } from '../../src/runtime/health.ts'

const late = (state) => [{ id: 'late', packageName: 'reloader', state, missing: [] }]
const faultsWith = async (inactiveRows, startTimeoutMs) => {
  const probe = {
    inactiveRows,
    inactiveParts: async () => [],
    unknownConfigKeys: async () => [],
    missingHooks: async () => [],
  }
  return (await healthOf(probe, [], { startTimeoutMs, optionalServices: [] })).inactive.map(
    ({ description }) => description,
  )
}

test('a row that the host adds after its start is given time to load', async () => {
  const answers = [late('importing'), late('starting'), []]
  expect(await faultsWith(async () => answers.shift(), 60_000)).toEqual([])
})

test('one that never does is named', async () => {
  expect(await faultsWith(async () => late('starting'), 50)).toEqual([expect.stringMatching(/"late".* hangs/)])
})
