import { existsSync, truncateSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { boundCompileCache } from '../../src/runtime/compile-cache.ts'
import { tempDir, writeFiles } from '../support/machine.ts'

test('the compile cache is emptied once it is over its limit, and not before', () => {
  const folder = writeFiles(tempDir(), { 'v24/entry': '' })
  const entry = join(folder, 'v24/entry')
  boundCompileCache(folder)
  expect(existsSync(entry)).toBe(true)
  truncateSync(entry, 257 * 2 ** 20)
  utimesSync(join(folder, 'measured'), 0, 0)
  boundCompileCache(folder)
  expect(existsSync(entry)).toBe(false)
})
