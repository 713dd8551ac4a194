import type { Settings } from '../project/settings.ts'
import { redactor } from '../report/redactor.ts'
import type { CallRecord, Evidence, Step } from '../rules/evidence.ts'
import { callTool } from '../runtime/call.ts'
import type { Throwaway } from '../runtime/throwaway.ts'
import { TIMED_OUT, within } from '../util/timeout.ts'
import { failedStep } from './steps.ts'

const DEFAULT_TIMEOUT_SECONDS = 60

/** Runs the calls of dsh-dev.yml in order. One that cannot be made is a failed step. */
export async function runDeclaredCalls(
  runtime: Throwaway,
  settings: Settings,
): Promise<Pick<Evidence, 'calls' | 'steps'>> {
  const calls: CallRecord[] = []
  const steps: Step[] = []
  for (const call of settings.calls) {
    const { tool, args = {}, timeout: timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = call
    try {
      const outcome = await within(timeoutSeconds * 1000, callTool(runtime, tool, args, runtime.workspace))
      if (outcome === TIMED_OUT) {
        calls.push({ call, timeoutSeconds })
      } else {
        const { isError, text } = outcome
        calls.push({ call, timeoutSeconds, result: { isError, text, shown: redactor.redact(text) } })
      }
    } catch (error) {
      steps.push(failedStep(`call ${tool}`, error))
    }
  }
  return { calls, steps }
}
