import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readRecord, recordText } from '../../src/home/plan/record.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { readOwner } from '../../src/stack/owner.ts'
import { driftFromBaseline, hostKeptBy, readBaseline, writeBaseline } from '../../src/view/baseline.ts'
import { read, tempDir, writeFiles } from '../support/machine.ts'

function viewWith(preset, line = 'Hello') {
  const sections = [{ name: 'greeting', source: 'plugin a', lines: [line], shownIn: [preset] }]
  return { tools: [], sections, prompts: { [preset]: ['greeting'] } }
}

function stored(content) {
  return join(writeFiles(tempDir(), { 'stored.json': content }), 'stored.json')
}

test.each([
  ['code', FIRST_HOST],
  ['ptc', undefined],
])('a baseline of format 1 with the preset %s keeps its plugin on the host %s', (preset, host) => {
  const baseline = readBaseline(stored({ version: 1, ...viewWith(preset) }))
  expect(baseline.isHostGuessed).toBe(true)
  expect(hostKeptBy(baseline)).toBe(host)
})

test('what the reader adds to a baseline is never written', () => {
  const path = stored({ version: 1, ...viewWith('code') })
  writeBaseline(path, readBaseline(path))
  expect(JSON.parse(read(path))).toEqual({ version: 2, host: FIRST_HOST, keepsHost: true, ...viewWith('code') })
})

test.each([
  ['⟦secret.projectKey⟧', 0],
  ['⟦secret.projectKey~aaaaa⟧', 1],
])('a baseline with %s has %i drifts from another fingerprint', (placeholder, count) => {
  const baseline = readBaseline(stored({ version: 2, host: FIRST_HOST, ...viewWith('code', placeholder) }))
  expect(driftFromBaseline(baseline, viewWith('code', '⟦secret.projectKey~bbbbb⟧'), [])).toHaveLength(count)
})

test('an install record with no grants has an empty list, and is written as it was', () => {
  const file = {
    version: 1,
    hostVersion: FIRST_HOST,
    created: [],
    original: { patch: '[]', manifest: '{}' },
    claims: [],
    blockRows: [],
    adopted: [],
  }
  const record = readRecord(stored(file))
  expect(record.grants).toEqual([])
  expect(JSON.parse(recordText(record))).toEqual(file)
})

test('a volume with no owner file belongs to the plugin that was copied into it', () => {
  const data = writeFiles(tempDir(), { 'plugin/package.json': { name: 'dsh-old' } })
  expect(readOwner(data)).toEqual({ name: 'dsh-old', dir: undefined })
})
