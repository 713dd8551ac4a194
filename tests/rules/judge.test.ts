import { describe, expect, test } from 'vitest'
import { EVIDENCE_OF_HOOKS, gapsOf } from '../../src/gates/health.ts'
import { hasPassed } from '../../src/gates/runner.ts'
import { HOOKS } from '../../src/host/protocol/hooks.ts'
import { withWaivers } from '../../src/report/finding.ts'
import { RULES, judgeStage } from '../../src/rules/stages.ts'
import { savedEvidence } from './runs.ts'

const healthy = savedEvidence('healthy')
const HOST_RULES = RULES.filter(({ stages, needs }) => stages.includes('host') && !needs.includes('steps'))

const codesWith = (status, findings) => findings.filter((one) => one.status === status).map(({ code }) => code)
const okTitles = (findings) => findings.filter(({ status }) => status === 'ok').map(({ name }) => name)

test.each(HOST_RULES)(
  'without its evidence, $code is not checked, and its line is not ok',
  ({ code, needs, title }) => {
    const findings = judgeStage('host', { ...healthy, [needs[0]]: undefined })
    expect(findings.flatMap(({ notChecked = [] }) => notChecked)).toContain(code)
    expect(okTitles(findings)).not.toContain(title)
  },
)

test.each(Object.keys(HOOKS))('without the hook %s, the gate does not pass', (name) => {
  const findings = judgeStage('host', healthy, gapsOf([{ name, reason: 'it is gone' }]))
  const blind = HOST_RULES.filter(({ needs }) => needs.some((key) => EVIDENCE_OF_HOOKS[name]?.includes(key)))
  expect(findings.filter(({ status }) => status !== 'ok')).toMatchObject([
    { status: 'skipped', isMachinesFault: true, notChecked: blind.map(({ code }) => code) },
  ])
  expect(hasPassed([{ findings }])).toBe(false)
})

test('a waiver for the turns hides no fault of a profile', () => {
  const profiles = [{ profile: 'headless', hostVersion: '1.0.0', outcome: 'never ends' }]
  const findings = judgeStage('host', { ...savedEvidence('turns'), profiles })
  const waived = withWaivers(findings, { STEP_SWALLOWED: 'meant', TURN_FAILED: 'meant' })
  expect(codesWith('fail', waived)).toContain('PROFILE_STOPPED')
  expect(codesWith('fail', waived)).not.toContain('STEP_SWALLOWED')
})

test('a call that passes is ok, though another call of its tool fails', () => {
  const [passing] = healthy.calls
  const failing = { ...passing, title: `${passing.title} (2)`, result: undefined }
  const findings = judgeStage('host', { ...healthy, calls: [passing, failing] })
  expect(findings.filter(({ name }) => name.startsWith('call '))).toMatchObject([
    { name: 'call echo', status: 'ok' },
    { name: 'call echo (2)', status: 'fail', code: 'CALL_FAILED' },
  ])
})

describe('a logged error', () => {
  const statusOf = (...errors) =>
    judgeStage('host', { ...healthy, loggedErrors: errors.map((error) => ({ occasion: 'start', ...error })) })
      .filter(({ code }) => code === 'SWALLOWED_ERROR')
      .map(({ status }) => status)

  test("that quotes the scripted model's answer only warns, and excuses no other", () => {
    const ofAnswer = { text: `[sample] SyntaxError: Unexpected token 'A', "A project "... is not valid JSON` }
    expect(statusOf(ofAnswer, { text: '[sample] no database' })).toEqual(['fail', 'warn'])
  })

  test('that comes with each start is reported once', () => {
    expect(statusOf({ text: 'again' }, { text: 'again', occasion: 'restart' })).toEqual(['fail'])
  })

  test('has no place but the one in its evidence', () => {
    const loggedErrors = [{ occasion: 'start', text: 'No answer (api.example.com:443)' }]
    const finding = judgeStage('host', { ...healthy, loggedErrors }).find(({ status }) => status === 'fail')
    expect([finding.code, finding.file, finding.line]).toEqual(['SWALLOWED_ERROR', undefined, undefined])
  })
})

test('a row that waits only after a restart fails', () => {
  const inactive = [{ kind: 'row', description: 'row "sample" waits', isLoading: false }]
  const boots = [...healthy.boots, { occasion: 'restart', inactive, unknownKeys: [] }]
  expect(codesWith('fail', judgeStage('host', { ...healthy, boots }))).toEqual(['NOT_ACTIVE'])
})

test('a step that fails with a code that has no rule is reported all the same', () => {
  const failure = { code: 'NO_BROWSER', message: 'None.', nextStep: 'Get one.', isMachinesFault: true }
  const findings = judgeStage('host', { ...healthy, steps: [{ title: 'Browser', failure }] })
  expect(findings.filter(({ name }) => name === 'Browser')).toMatchObject([{ status: 'fail', code: 'NO_BROWSER' }])
})
