import { expect, test } from 'vitest'
import { authorPlace } from '../../src/report/location.ts'
import { tempDir, writeFiles } from '../support/machine.ts'

test("an installed plugin's line is found under a host that was built from source", () => {
  const dir = writeFiles(tempDir(), {
    'vendor/cordis/package.json': { name: '@deepseek-ai/cordis' },
    'node_modules/dsh-sample/package.json': { name: 'dsh-sample' },
  })
  const stack = `Error: no luck
    at apply (file://${dir}/node_modules/dsh-sample/index.js:5:7)
    at execute (file://${dir}/vendor/cordis/lib/index.js:1070:28)`
  expect(authorPlace(stack)).toEqual({ file: 'index.js', line: 5 })
})
