import type { DeclaredCall } from '../project/config-file.ts'
import type { Settings } from '../project/settings.ts'
import type { ToolResult } from '../host/protocol/probe.ts'
import { type Finding, examine } from '../report/finding.ts'
import { redactor } from '../report/redactor.ts'
import { failed } from '../util/errors.ts'
import { TIMED_OUT, within } from '../util/timeout.ts'
import { callTool } from './call.ts'
import type { Throwaway } from './throwaway.ts'
export interface CallOutcome {
  finding: Finding
  result?: ToolResult
}

/** Runs the calls of dsh-dev.yml in order, and compares each result with what it expects. */
export async function runDeclaredCalls(runtime: Throwaway, settings: Settings): Promise<CallOutcome[]> {
  const outcomes: CallOutcome[] = []
  for (const call of settings.calls) {
    const { tool, args = {}, timeout = 60 } = call
    const seen: { result?: ToolResult } = {}
    const finding = await examine(`call ${tool}`, async () => {
      const result = await within(timeout * 1000, callTool(runtime, tool, args, runtime.workspace))
      if (result === TIMED_OUT)
        throw failed(
          'CALL_FAILED',
          `${tool} did not return in ${timeout} s.`,
          'If it is only slow, give the call a timeout.',
        )
      seen.result = result
      const shown = excerpt(redactor.redact(result.text))
      const miss = unmet(call, result)
      if (miss)
        throw failed(
          'CALL_FAILED',
          `${tool} ${miss}: ${shown}`,
          `Try it with "dsh-dev call ${tool}". If that result is right, change the call in dsh-dev.yml.`,
        )
      return shown
    })
    outcomes.push({ finding, ...seen })
  }
  return outcomes
}

function unmet({ expect = {} }: DeclaredCall, { isError, text }: ToolResult): string | undefined {
  const { error = false, equals, contains, matches } = expect
  if (isError !== error) return isError ? 'failed' : 'was expected to fail, but returned'
  if (equals !== undefined && text !== equals) return `was expected to return ${excerpt(equals)}, but returned`
  if (contains !== undefined && !text.includes(contains))
    return `was expected to contain ${excerpt(contains)}, but returned`
  if (matches !== undefined && !new RegExp(matches).test(text))
    return `was expected to match /${matches}/, but returned`
  return undefined
}

function excerpt(text: string): string {
  return JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}...` : text)
}
