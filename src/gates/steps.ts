import type { Step, StepFailure } from '../rules/evidence.ts'
import { DevError, Exit } from '../util/errors.ts'

/** An error that is meant for the user, as evidence. Any other is thrown on, as is an interruption. */
export function failedStep(title: string, error: unknown): Step {
  if (!(error instanceof DevError) || error.exitCode === Exit.interrupted) throw error
  const { code, message, nextStep, place } = error
  const failure: StepFailure = { code, message, nextStep, place, isMachinesFault: error.exitCode === Exit.machineLacks }
  return { title, failure }
}

/** Runs a step that either throws or ends. What it returns is said of it in the report. */
export async function runStep(title: string, work: () => Promise<string | void> | string | void): Promise<Step> {
  try {
    const detail = await work()
    return detail ? { title, detail } : { title }
  } catch (error) {
    return failedStep(title, error)
  }
}
