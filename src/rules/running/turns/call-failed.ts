import type { CallRecord } from '../../evidence.ts'
import { type Problem, type Rule, defineRule } from '../../rule.ts'

const LONGEST_EXCERPT = 200

export const callFailed: Rule = defineRule({
  code: 'CALL_FAILED',
  severity: 'error',
  waivable: false,
  subject: 'running',
  stages: ['host', 'surface'],
  title: 'Declared calls',
  means: 'A declared call gave another result.',
  help: 'Try it with `dsh-dev call`.',
  needs: ['calls'],
  judge: ({ calls }) => calls.flatMap(problemsOf),
  passes: ({ calls }) => calls.map(({ title, result }) => ({ title, message: excerpt(result?.shown ?? '') })),
})

function problemsOf({ title, call, result, timeoutSeconds }: CallRecord): Problem[] {
  if (!result) {
    const message = `${call.tool} did not return in ${timeoutSeconds} s.`
    return [{ title, message, fix: 'If it is only slow, give the call a timeout.' }]
  }
  const miss = unmetExpectation(call.expect ?? {}, result)
  if (!miss) return []
  const fix = `Try it with "dsh-dev call ${call.tool}". If that result is right, change the call in dsh-dev.yml.`
  return [{ title, message: `${call.tool} ${miss}: ${excerpt(result.shown)}`, fix }]
}

function unmetExpectation(
  { error = false, equals, contains, matches }: NonNullable<CallRecord['call']['expect']>,
  { isError, text }: NonNullable<CallRecord['result']>,
): string | undefined {
  if (isError !== error) return isError ? 'failed' : 'was expected to fail, but returned'
  if (equals !== undefined && text !== equals) return `was expected to return ${excerpt(equals)}, but returned`
  if (contains !== undefined && !text.includes(contains))
    return `was expected to contain ${excerpt(contains)}, but returned`
  if (matches !== undefined && !new RegExp(matches).test(text))
    return `was expected to match /${matches}/, but returned`
  return undefined
}

function excerpt(text: string): string {
  return JSON.stringify(text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}...` : text)
}
