import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { pythonVersion } from '../../src/host/acquire/pip.ts'
import { allowedVersions } from '../../src/host/adapter/peers.ts'
import { withoutClock } from '../../src/host/adapter/prompt.ts'

const peers = (peerDependencies, more = {}) => ({ peerDependencies, ...more })

test.each([
  [peers({}), ['0.2.1-rc.2', '0.1.5-rc.1', '0.1.0-rc.8']],
  [peers({ '@deepseek-ai/dsh-tools': '>=0.1.2-alpha' }), ['0.2.1-rc.2', '0.1.5-rc.1']],
  [peers({ '@deepseek-ai/cordis': '4.0.1' }), ['0.1.0-rc.8']],
  [peers({ '@deepseek-ai/dsh-agent-presets': '*' }), ['0.1.5-rc.1', '0.1.0-rc.8']],
  [peers({ '@deepseek-ai/dsh-client-ui-slots': '*', react: '^99' }), ['0.2.1-rc.2', '0.1.5-rc.1', '0.1.0-rc.8']],
  [peers({}, { engines: { dsh: '^0.2.0' } }), ['0.2.1-rc.2']],
  [peers({ '@deepseek-ai/dsh': '>=9' }), []],
])('%j allows %j', (manifest, versions) => {
  expect(allowedVersions(manifest)).toEqual(versions)
})

test.each([
  ['0.2.1-rc.2', '0.2.1rc2'],
  ['0.1.2-alpha.3', '0.1.2a3'],
  ['1.0.0', '1.0.0'],
])('pip knows %s as %s', (version, spelt) => {
  expect(pythonVersion(version)).toBe(spelt)
})

test("the host's clock is masked at any time and place, but not a user's own words about it", () => {
  const clock = (date, zone) =>
    `Time sampled while preparing turn 1, step 1: ${date.toISOString()}\nBrowser time zone for this request: ${zone}.\nElapsed since the preceding model-visible message: ${date.getSeconds()}s.`
  const masked = withoutClock(clock(new Date(0), 'UTC'))
  fc.assert(
    fc.property(fc.date({ noInvalidDate: true }), fc.constantFrom('Asia/Shanghai', 'unavailable'), (date, zone) => {
      expect(withoutClock(clock(date, zone))).toBe(masked)
      expect(withoutClock(`Explain: ${clock(date, zone)}`)).toBe(`Explain: ${clock(date, zone)}`)
    }),
  )
})
