import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { pythonVersion } from '../../src/host/acquire/pip.ts'
import { allowedVersions, missesOn } from '../../src/host/adapter/peers.ts'
import { isContextFromHost, withoutClock } from '../../src/host/adapter/prompt.ts'
import { nearestVersion } from '../../src/host/replacement.ts'
import { readManifest } from '../../src/project/plugin.ts'
import { lockedEntry, tempDir, writeFiles } from '../support/machine.ts'

const peers = (peerDependencies, more = {}) => ({ peerDependencies, ...more })

test.each([
  [peers({}), ['0.2.1-rc.2', '0.1.5-rc.1', '0.1.0-rc.8']],
  [peers({ '@deepseek-ai/dsh-tools': '>=0.1.2-alpha' }), ['0.2.1-rc.2', '0.1.5-rc.1']],
  [peers({ '@deepseek-ai/cordis': '4.0.1' }), ['0.1.0-rc.8']],
  [peers({ '@deepseek-ai/dsh-agent-presets': '*' }), ['0.1.5-rc.1', '0.1.0-rc.8']],
  [peers({ '@deepseek-ai/dsh-client-ui-slots': '*', react: '^99' }), ['0.2.1-rc.2', '0.1.5-rc.1', '0.1.0-rc.8']],
  [peers({}, { engines: { dsh: '^0.2.0' } }), ['0.2.1-rc.2']],
  [peers({ '@deepseek-ai/dsh': '>=9' }, { engines: { dsh: '^0.2.0' } }), ['0.2.1-rc.2']],
  [peers({ '@deepseek-ai/dsh': '>=9' }), []],
])('%j allows %j', (manifest, versions) => {
  expect(allowedVersions(manifest)).toEqual(versions)
})

function surveyed(version) {
  const surveyDir = tempDir()
  mkdirSync(join(surveyDir, 'profiles'))
  symlinkSync(join(lockedEntry(version), '../../../..'), join(surveyDir, 'profiles/node_modules'))
  return { version, surveyDir }
}

test.each([
  [peers({ '@deepseek-ai/dsh-tools': '0.1.0' }, { engines: { dsh: '>=0.2.0' } }), []],
  [
    peers({ '@deepseek-ai/dsh-tools': '*' }, { engines: { dsh: '>=0.3.0' } }),
    ['engines.dsh >=0.3.0 (the host has 0.2.1-rc.2)'],
  ],
  [peers({ '@deepseek-ai/cordis': '4.0.1', '@deepseek-ai/dsh-tools': 'workspace:*' }), []],
  [peers({ '@deepseek-ai/dsh-tools': '^0.1.0' }), ['@deepseek-ai/dsh-tools ^0.1.0 (the host has 0.2.1-rc.2)']],
  [peers({}, { engines: { dsh: 2 } }), ['Plugin manifest engines.dsh must be a string']],
  [peers({}, { engines: ['node >=22'] }), [expect.stringMatching(/^Plugin manifest engines must be/)]],
])('DSH 0.2.1 itself judges %j', (fields, misses) => {
  const manifest = readManifest(writeFiles(tempDir(), { 'package.json': { name: 'dsh-sample', ...fields } }))
  expect(missesOn(surveyed('0.2.1-rc.2'), manifest)).toEqual(misses)
})

test('a host with no rule of its own is held to the ranges', () => {
  const misses = missesOn(surveyed('0.1.5-rc.1'), peers({ '@deepseek-ai/cordis': '>=5' }))
  expect(misses).toEqual([expect.stringContaining('@deepseek-ai/cordis >=5')])
})

test.each([
  ['0.2.3-alpha.4', '0.2.1'],
  ['0.2.0', '0.1.5'],
  ['0.1.5', '0.1.5'],
  ['0.0.1', '0.1.0'],
  [undefined, '0.2.1'],
])('the nearest host to %s is %s', (wanted, nearest) => {
  expect(nearestVersion(wanted, ['0.2.1', '0.1.5', '0.1.0'])).toBe(nearest)
})

test.each([
  ['Current runtime context. This', true],
  ['<system-reminder>\nThe following information describes your current session:\n\nA', true],
  ['<system-reminder>\nCurrent runtime context: none.', true],
  ['<system-reminder>\nThe following skills are available', false],
])('whether %j is the runtime context', (text, isContext) => {
  expect(isContextFromHost('user', text)).toBe(isContext)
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
  const framed = (text) => `<system-reminder>\n${text}\n</system-reminder>`
  const masked = withoutClock(clock(new Date(0), 'UTC'))
  fc.assert(
    fc.property(fc.date({ noInvalidDate: true }), fc.constantFrom('Asia/Shanghai', 'unavailable'), (date, zone) => {
      expect(withoutClock(clock(date, zone))).toBe(masked)
      expect(withoutClock(framed(clock(date, zone)))).toBe(framed(masked))
      expect(withoutClock(`Explain: ${clock(date, zone)}`)).toBe(`Explain: ${clock(date, zone)}`)
    }),
  )
})
