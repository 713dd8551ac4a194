import { Exit } from '../util/errors.ts'
import type { EvalRun } from './run.ts'

/**
 * Why an evaluation does not pass, if it does not. It passes only if it would even with every server error as a
 * failure.
 */
export function refusalOf(run: EvalRun, min: number | undefined): { exit: number; text: string } | undefined {
  const tooFew = run.cases.filter(({ judged, errors }) => judged < errors).map(({ name }) => name)
  if (tooFew.length > 0)
    return {
      exit: Exit.machineLacks,
      text: `Too few runs were judged. The server spoiled most of: ${tooFew.join(', ')}.`,
    }
  const isBelow = (total: number): boolean => min !== undefined && run.passed < min * total - 1e-9
  if (isBelow(run.judged)) return { exit: Exit.failed, text: `The pass rate is below --min ${min}.` }
  if (!isBelow(run.judged + run.errors)) return undefined
  return {
    exit: Exit.machineLacks,
    text: `Too few runs were judged. Whether the pass rate reaches --min ${min} depends on those that the server spoiled.`,
  }
}
