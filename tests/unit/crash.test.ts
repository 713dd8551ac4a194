import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { explainCrash, fatalReport } from '../../src/host/adapter/crash.ts'
import { tempDir, writeFiles } from '../support/machine.ts'

const HANDLED = "console.error(new Error('handled long ago'))"

/** What a real Node prints for a program that reports a handled error, and then runs `ending`. */
function outputOf(ending, name = 'main.mjs') {
  const dir = writeFiles(join(tempDir(), 'a folder'), { [name]: `${HANDLED}\n${ending}\n` })
  const command = ['-c', 'ulimit -c 0; exec "$@"', 'sh', process.execPath, '--max-old-space-size=16', join(dir, name)]
  return spawnSync('sh', command, { encoding: 'utf8' }).stderr
}

test.each([
  ['an error', "throw new TypeError('the real cause')", 'the real cause'],
  ['an error in CommonJS', "throw new TypeError('the real cause')", 'the real cause', 'main.cjs'],
  ['an error in a minified line', `${'0;'.repeat(5000)}throw new Error('the real cause')`, 'the real cause'],
  ['an error of a built-in module', "process.getBuiltinModule('fs').readFileSync('/nonesuch')", 'ENOENT'],
  [
    'an error with a name of its own',
    "throw Object.assign(new Error('the real cause'), { name: 'Oops' })",
    'real cause',
  ],
  ['a message of several lines', 'throw new Error(\'\\n[\\n  "too big"\\n]\')', '[ "too big" ]'],
  ['an object', "throw { code: 42, reason: 'the real cause'.padEnd(80) }", "code: 42, reason: 'the real cause"],
  ['text', "setTimeout(() => { throw 'just text' })", 'just text'],
  ['a full heap', 'for (const kept = []; ; ) kept.push(new Array(1e5).fill(0))', 'out of memory'],
])('a crash is blamed on what ended the process: %s', (_kind, ending, cause, name) => {
  const output = outputOf(ending, name)
  expect(explainCrash(output)).toContain(cause)
  expect(fatalReport(output)).not.toContain('handled long ago')
})

test('after an exit with no error, earlier output is quoted and not blamed', () => {
  const output = outputOf('process.exit(7)')
  expect(fatalReport(output)).toBeUndefined()
  expect(explainCrash(output)).toBe('it exited, and the last that it printed was: Error: handled long ago')
})
