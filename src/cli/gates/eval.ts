import { globSync } from 'node:fs'
import { join, relative } from 'node:path'
import { readCases } from '../../eval/cases.ts'
import { refusalOf } from '../../eval/gate.ts'
import { evalPage, evalText } from '../../eval/report.ts'
import { compareRuns, readRun, runCases } from '../../eval/run.ts'
import { type Tally, intervalOf } from '../../eval/statistics.ts'
import { listModels } from '../../model/endpoint.ts'
import { resolveProject } from '../../project/project.ts'
import { progress, shellWord } from '../../report/terminal.ts'
import { requireFeature } from '../../runtime/contract/proof.ts'
import { hostOfProject, setUp } from '../../runtime/setup.ts'
import { badInput } from '../../util/errors.ts'
import { jsonText, writeText } from '../../util/files.ts'
import { userPath } from '../../util/paths.ts'
import { variable } from '../../util/variables.ts'
import { type OutputFlags, printResult } from '../output.ts'

interface Flags extends OutputFlags {
  plugin?: string[]
  hostVersion?: string
  runs: string
  concurrency: string
  timeout: string
  min?: string
  compare?: string
  html?: string
}

function countOf(flag: string, text: string, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text)
  throw badInput('BAD_NUMBER', `${flag} is "${text}".`, `Give a whole number from 1 to ${most}.`)
}

function rateOf(text: string): number {
  const rate = /^[\d.]+%?$/.test(text) ? Number.parseFloat(text) / (text.endsWith('%') ? 100 : 1) : NaN
  if (rate <= 1) return rate
  throw badInput('BAD_NUMBER', `--min is "${text}".`, 'Give a rate such as 0.8 or 80%.')
}

export default async function (files: string[], flags: Flags): Promise<void> {
  const project = resolveProject(flags)
  const { plugin, settings } = project
  const options = {
    runs: countOf('--runs', flags.runs, 1000),
    atOnce: countOf('--concurrency', flags.concurrency, 16),
    timeoutMs: countOf('--timeout', flags.timeout, 86_400) * 1000,
  }
  const min = flags.min === undefined ? undefined : rateOf(flags.min)
  const earlier = flags.compare === undefined ? undefined : readRun(userPath(flags.compare))
  const paths =
    files.length > 0
      ? files.map(userPath)
      : globSync('evals/*.{yml,yaml}', { cwd: plugin.dir })
          .toSorted()
          .map((file) => join(plugin.dir, file))
  if (paths.length === 0)
    throw badInput('NO_CASES', `${plugin.name} has no evals/*.yml.`, 'docs/evaluate.md shows how to write a case.')
  const cases = readCases(paths)
  const upstream = { baseUrl: settings.model.baseUrl, apiKey: variable('LOCAL_API_KEY') }
  await listModels(upstream)
  const setup = await setUp(project, await hostOfProject(project, { features: ['tools', 'turns'] }))
  await requireFeature(setup.host, 'tools', 'turns')

  const { run, fault } = await runCases(setup, cases, upstream, options)
  const finished = run.judged + run.errors
  if (fault && finished === 0) throw fault
  const saved = join(plugin.dir, 'reports/eval', `${new Date().toISOString().replaceAll(':', '-')}.json`)
  writeText(saved, jsonText(run))
  if (fault) {
    progress(`Saved the runs that had finished (${finished}) in ${relative('.', saved)}`)
    throw fault
  }
  const comparison = earlier && compareRuns(earlier, run)
  if (flags.html) writeText(userPath(flags.html), evalPage(run, comparison))
  const refusal = refusalOf(run, min)
  const withInterval = <T extends Tally>(tally: T): T => ({
    ...tally,
    rate: tally.judged > 0 ? tally.passed / tally.judged : null,
    interval: intervalOf(tally),
  })
  printResult(
    flags,
    {
      ok: !refusal,
      ...withInterval(run),
      cases: run.cases.map(withInterval),
      comparison,
      saved,
    },
    [
      evalText(run, comparison),
      `\nTo compare a later run with this one: --compare ${shellWord(relative('.', saved))}`,
      refusal?.text,
    ],
  )
  if (refusal) process.exitCode = refusal.exit
}
