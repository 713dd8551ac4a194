import type { Step } from '../rules/evidence.ts'
import { Exit, reportable } from '../util/errors.ts'

/** An error that is meant for the user, as evidence. */
export function failedStep(title: string, error: unknown): Step {
  const { code, message, nextStep, place, exitCode } = reportable(error)
  return { title, failure: { code, message, nextStep, place, isMachinesFault: exitCode === Exit.machineLacks } }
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
