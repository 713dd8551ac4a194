import { expect, test } from 'vitest'
import { entryFiles } from '../../src/project/entries.ts'
import { locate } from '../../src/project/locate.ts'
import { readPlugin } from '../../src/project/plugin.ts'
import { slugOf } from '../../src/util/paths.ts'
import { tempDir } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'

test.each([
  [/byte order mark/, { files: { 'package.json': '\uFEFF{}' } }],
  [/not valid JSON/, { files: { 'package.json': '{"name": "a",}' } }],
  [/name: not a valid package name/, { name: '../escape' }],
  [/no dsh\.bundle\.patch/, { manifest: { dsh: {} } }],
  [/names \.\/gone\.yml, which is not in/, { manifest: { dsh: { bundle: { patch: './gone.yml' } } } }],
  [/not a list of patch rows/, { files: { 'cordis.patch.yml': 'id: sample' } }],
])('a broken bundle is bad input: %s', (message, plugin) => {
  expect(() => readPlugin(writePlugin(plugin))).toThrow(
    expect.objectContaining({ exitCode: 2, message: expect.stringMatching(message) }),
  )
})

test('a folder that is empty or absent is no plugin', () => {
  expect(() => readPlugin(tempDir())).toThrow('has no package.json')
  expect(() => locate(`${tempDir()}/absent`, 'example')).toThrow('does not exist')
})

test('entries are the files that Node would import', () => {
  const exports = {
    '.': { types: './a.d.ts', node: { import: './a.js' }, default: './b.js' },
    './all/*': './lib/*.js',
    './package.json': './package.json',
  }
  expect([...entryFiles({ exports, main: 'unused.js' })]).toEqual([['.', 'a.js']])
})

test.each([
  [' My Thing (2)!', 'my-thing-2'],
  ['ten letter more', 'ten-letter'],
  ['日本語', ''],
])('the slug of %j is %j', (text, slug) => {
  expect(slugOf(text, 11)).toBe(slug)
})
