import { globSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCases } from '../../src/eval/cases.ts'
import { refusalOf } from '../../src/eval/gate.ts'
import { missesOf } from '../../src/eval/judge.ts'
import { compareTallies, intervalOf } from '../../src/eval/statistics.ts'
import { ROOT, tempDir, writeFiles } from '../support/machine.ts'

const casesIn = (text) => readCases([join(writeFiles(tempDir(), { 'a.yml': text }), 'a.yml')])
const of = (passed, judged) => ({ passed, judged })

test('intervals and tests give the values of the textbooks', () => {
  expect(intervalOf(of(8, 10))).toEqual([expect.closeTo(0.4902, 3), expect.closeTo(0.9433, 3)])
  expect(compareTallies([[of(1, 10), of(11, 14)]])).toEqual({ change: 'better', p: expect.closeTo(0.002759, 5) })
  expect(compareTallies([[of(3, 4), of(1, 4)]])).toEqual({ change: 'noise', p: expect.closeTo(0.4857, 3) })
  expect(compareTallies([[of(10, 10), of(2, 10)]]).change).toBe('worse')
})

test('running an easy case more often is no improvement', async () => {
  const runs = fc.integer({ min: 1, max: 60 })
  await fc.assert(
    fc.property(runs, runs, (few, many) => {
      expect(
        compareTallies([
          [of(few, few), of(many, many)],
          [of(0, many), of(0, few)],
        ]),
      ).toEqual({ change: 'noise', p: expect.closeTo(1) })
    }),
  )
})

test('each demand of a case can fail', () => {
  const [one] = casesIn(`\uFEFFcases:\r
  - { name: a, prompt: b, calls: [{ tool: find, args: { q: /^ad/i, n: 1 } }], neverCalls: "del*", says: "1+1", neverSays: /sorry/ }\r\n`)
  const find = (args) => ({ name: 'find', args })
  expect(missesOf(one, { reply: 'It is 1+1.', toolCalls: [find({ q: 'Ada', n: 1, more: true })] })).toEqual([])
  expect(missesOf(one, { reply: '11, sorry', toolCalls: [find({ q: 'Ada', n: '1' }), { name: 'delete' }] })).toEqual([
    'called find, but not with {"q":"/^ad/i","n":1}',
    'did not say 1+1',
    'called delete',
    'said /sorry/',
  ])
})

test.each([
  ['cases: [{ name: a, prompt: b }]', 'needs calls'],
  ['cases: [{ name: a, prompt: b, call: c }]', 'call'],
  ['cases: [{ name: a, prompt: b, says: "/(/" }]', 'not a regular expression'],
  ['cases: [{ name: a, prompt: b, says: c, files: { ../x: y } }]', 'outside the workspace'],
  ['cases: [&a { name: a, prompt: b, says: c }, *a]', 'Two cases'],
])('%s is refused', (text, cause) => {
  expect(() => casesIn(text)).toThrow(cause)
})

test('the bundled plugins have cases that can be read', () => {
  const files = globSync('{examples,plugins}/*/evals/*.yml', { cwd: ROOT })
  expect(files.map((file) => readCases([join(ROOT, file)]).length > 1)).toEqual([true, true, true, true])
})

test.each([
  [{ passed: 9, judged: 9, errors: 1 }, 0.9, undefined],
  [{ passed: 8, judged: 8, errors: 2 }, 0.9, 3],
  [{ passed: 7, judged: 8, errors: 2 }, 0.9, 1],
  [{ passed: 5, judged: 5, errors: 5 }, undefined, undefined],
  [{ passed: 4, judged: 4, errors: 6 }, undefined, 3],
])('%j under --min %s gives the exit %s', (tally, min, exit) => {
  expect(refusalOf({ ...tally, cases: [{ name: 'a', ...tally }] }, min)?.exit).toBe(exit)
})
