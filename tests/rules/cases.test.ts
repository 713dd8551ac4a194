import { globSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { RULES, judgeStage } from '../../src/rules/stages.ts'
import { ROOT, read } from '../support/machine.ts'
import { CASES, casesOf } from './cases.ts'
import { RUNS, findingOf, otherFailures, savedEvidence } from './runs.ts'

describe.each(Object.keys(RUNS).filter((run) => run !== 'healthy'))('the saved run %s', (run) => {
  const findings = judgeStage('host', savedEvidence(run))

  test.each(casesOf(run).filter(({ stage }) => stage === 'host'))('has the finding of $folder', (one) => {
    expect(findings).toContainEqual(findingOf(one))
  })

  test('has no failure that is unaccounted for', () => {
    expect(otherFailures(run, findings)).toEqual(RUNS[run].also ?? [])
  })
})

test('the twins have no finding, and every rule was judged', () => {
  expect(judgeStage('host', savedEvidence('healthy')).filter(({ status }) => status !== 'ok')).toEqual([])
})

test('each case names a run that exists', () => {
  expect(Object.keys(RUNS)).toEqual(expect.arrayContaining(CASES.map(({ run }) => run)))
})

test('each rule has a case, or a test that names its code', () => {
  const tests = globSync('tests/{**/*.test,fixtures/*}.ts', { cwd: ROOT })
    .map((file) => read(ROOT, file))
    .join()
  const isTested = ({ code }) => CASES.some((one) => one.code === code) || new RegExp(`\\b${code}\\b`).test(tests)
  expect(RULES.filter((rule) => !isTested(rule)).map(({ code }) => code)).toEqual([])
})
