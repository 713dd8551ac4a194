import { expect, test } from 'vitest'
import { parseRows } from '../../src/host/rows.ts'
import { withBlock } from '../../src/home/patch/block.ts'
import { configureRow } from '../../src/home/patch/configure-row.ts'
import { homeLayout } from '../../src/home/layout.ts'
import { read, snapshot, tempDir, writeFiles } from '../support/machine.ts'

const homeWith = (patch) => homeLayout(writeFiles(tempDir(), patch ? { 'profiles/web/cordis.patch.yml': patch } : {}))
const addRoot = (layout, root, adoptExisting = false) =>
  configureRow(layout, {
    owner: 'mine',
    id: 'row',
    adoptExisting,
    configure: (config) => ({ ...config, roots: [...new Set([...(config.roots ?? []), root])] }),
  })

test('a hand-written row is adopted with its values, and later runs build on the block', async () => {
  const original = '# note\r\n- id: other\r\n- id: row\r\n  config: { path: /opt }\r\n'
  const layout = homeWith(original)
  const { backup } = await addRoot(layout, '/a', true)
  await addRoot(layout, '/b')
  expect(await addRoot(layout, '/b')).toEqual({ changed: false, backup: undefined })
  expect(parseRows(read(layout.patch), '')).toEqual([
    { id: 'row', config: { path: '/opt', roots: ['/a', '/b'] } },
    { id: 'other' },
  ])
  expect(read(backup, 'cordis.patch.yml')).toBe(original)
})

test.each([
  ['does not exist', undefined],
  ['hand-written row', '- id: row\n'],
  ['would be lost', withBlock('', [{ id: 'row' }, { id: 'other' }], '', 'mine')],
  ['install manages', withBlock('', [{ id: 'row' }], '')],
])('refused with "%s", it changes nothing', async (message, patch) => {
  const layout = homeWith(patch)
  const before = snapshot(layout.home)
  await expect(addRoot(layout, '/a')).rejects.toThrow(message)
  expect(snapshot(layout.home)).toEqual(before)
})
