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
  for (const [index, call] of settings.calls.entries()) {
    const { tool, args = {}, timeout: timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = call
    const title = titleOf(tool, settings.calls.slice(0, index))
    try {
      const outcome = await within(timeoutSeconds * 1000, callTool(runtime, tool, args, runtime.workspace))
      if (outcome === TIMED_OUT) {
        calls.push({ title, call, timeoutSeconds })
      } else {
        const { isError, text } = outcome
        calls.push({ title, call, timeoutSeconds, result: { isError, text, shown: redactor.redact(text) } })
      }
    } catch (error) {
      steps.push(failedStep(title, error))
    }
  }
  return { calls, steps }
}

/** Each call has a line of its own in a report, so later calls of a tool are numbered. */
function titleOf(tool: string, earlier: Settings['calls']): string {
  const number = earlier.filter((call) => call.tool === tool).length + 1
  return number === 1 ? `call ${tool}` : `call ${tool} (${number})`
}
