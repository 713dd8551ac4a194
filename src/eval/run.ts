import { dialectOf } from '../model/dialect.ts'
import { type Endpoint, identifyModel } from '../model/endpoint.ts'
import { redactor } from '../report/redactor.ts'
import { progress } from '../report/terminal.ts'
import type { Setup } from '../runtime/setup.ts'
import { canonicalJson } from '../util/canonical.ts'
import { badInput } from '../util/errors.ts'
import { digest } from '../util/files.ts'
import { interruption, stoppedBy } from '../util/interrupt.ts'
import { readStored } from '../util/validate.ts'
import * as z from '../vendor/zod.ts'
import type { Case } from './cases.ts'
import { type Tally, type Verdict, compareTallies } from './statistics.ts'
import { type Attempt, runAttempt } from './attempt.ts'

export interface CaseResult extends Tally {
  name: string
  prompt: string
  /** The digest of the case, so that a case is not compared with a run from before it was edited. */
  digest: string
  errors: number
  /** This key is part of the stored format. */
  trials: Attempt[]
}

export interface EvalRun extends Tally {
  version: 1
  plugin: string
  hostVersion: string
  model: string
  errors: number
  /** It was stopped before all its runs were done. */
  isPartial?: true
  cases: CaseResult[]
}

export interface RunOptions {
  runs: number
  atOnce: number
  timeoutMs: number
}

/**
 * Runs each case `runs` times, `atOnce` at a time, in rounds. After an error or Ctrl-C, it returns that as `fault`,
 * with the attempts that had finished.
 */
export async function runCases(
  setup: Setup,
  cases: Case[],
  endpoint: Endpoint,
  { runs, atOnce, timeoutMs }: RunOptions,
): Promise<{ run: EvalRun; fault: unknown }> {
  const { contextWindow } = setup.settings.model
  const upstream = { ...endpoint, contextWindow, dialect: await dialectOf(setup.host, setup.settings.model) }
  const done = cases.map((): Attempt[] => [])
  const queue = Array.from({ length: runs }, () => [...cases.entries()]).flat()
  const total = queue.length
  const stop = new AbortController()
  const faults: unknown[] = []
  const worker = async (): Promise<void> => {
    try {
      for (let next = queue.shift(); next; next = queue.shift()) {
        const [index, evalCase] = next
        const attempt = await runAttempt(setup, evalCase, upstream, timeoutMs)
        done[index]?.push(attempt)
        const reason = attempt.reasons[0] ? `: ${attempt.reasons[0]}` : ''
        progress(`${done.flat().length}/${total} ${attempt.outcome.padEnd(5)} ${evalCase.name}${reason}`)
      }
    } catch (error) {
      faults.push(error)
      stop.abort(interruption())
    }
  }
  await stoppedBy(stop.signal, () => Promise.all(Array.from({ length: atOnce }, worker)))

  const tally = (attempts: Attempt[]): Tally & { errors: number } => {
    const { pass = [], fail = [], error = [] } = Object.groupBy(attempts, ({ outcome }) => outcome)
    return { passed: pass.length, judged: pass.length + fail.length, errors: error.length }
  }
  const model = await identifyModel(
    upstream,
    done.flat().find((attempt) => attempt.model && attempt.outcome !== 'error')?.model,
  )
  const results = cases.map((one, at) => ({
    name: one.name,
    prompt: one.prompt,
    digest: digest(canonicalJson(one)),
    ...tally(done[at] ?? []),
    trials: done[at] ?? [],
  }))
  const run: EvalRun = {
    version: 1,
    plugin: setup.plugin.name,
    hostVersion: setup.host.version,
    model,
    ...tally(done.flat()),
    ...(faults.length > 0 && { isPartial: true }),
    cases: redactor.redactDeep(results),
  }
  return { run, fault: faults[0] }
}

const tallyFields = { passed: z.int().min(0), judged: z.int().min(0).max(10_000) }
const savedSchema = z.looseObject({
  version: z.literal(1),
  model: z.string(),
  cases: z.array(z.looseObject({ name: z.string(), digest: z.string(), ...tallyFields })),
})

export type SavedRun = z.infer<typeof savedSchema>

export function readRun(path: string): SavedRun {
  const nextStep = 'Name a file from reports/eval, or the output of "dsh-dev eval --json".'
  const saved = readStored(savedSchema, path, nextStep)
  if (!saved) throw badInput('NO_RUN', `${path} does not exist.`, nextStep)
  return saved
}

export interface Comparison extends Verdict {
  before: Tally
  after: Tally
  earlierModel: string
  cases: (Verdict & { name: string; before: Tally })[]
  /** Those that are new, or have been edited. */
  unmatched: string[]
}

export function compareRuns(earlier: SavedRun, { cases }: EvalRun): Comparison {
  const pairs = cases.flatMap((after) =>
    earlier.cases
      .filter((one) => one.digest === after.digest)
      .map(({ passed, judged }) => ({ before: { passed, judged }, after })),
  )
  const sum = (tallies: Tally[]): Tally =>
    tallies.reduce((a, b) => ({ passed: a.passed + b.passed, judged: a.judged + b.judged }), { passed: 0, judged: 0 })
  return {
    ...compareTallies(pairs.map(({ before, after }) => [before, after])),
    before: sum(pairs.map(({ before }) => before)),
    after: sum(pairs.map(({ after }) => after)),
    earlierModel: earlier.model,
    cases: pairs.map(({ before, after }) => ({ name: after.name, before, ...compareTallies([[before, after]]) })),
    unmatched: cases.filter((one) => !pairs.some(({ after }) => after === one)).map(({ name }) => name),
  }
}
