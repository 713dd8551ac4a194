import { escapeMarkup, pageHead } from '../report/markup.ts'
import type { Comparison, EvalRun } from './run.ts'
import { type Tally, type Verdict, intervalOf } from './statistics.ts'
import type { Attempt } from './attempt.ts'

const percent = (rate: number): string => `${Math.round(rate * 100)}%`

function rateText(tally: Tally): string {
  return tally.judged === 0 ? 'none judged' : `${tally.passed}/${tally.judged} ${percent(tally.passed / tally.judged)}`
}

/** A line for each case, and one for all. Tokens and time are means of the runs that were judged. */
function tableOf(run: EvalRun, comparison: Comparison | undefined): string[][] {
  const line = (
    name: string,
    tally: Tally & { errors: number },
    attempts: Attempt[],
    versus: (Verdict & { before: Tally }) | undefined,
  ): string[] => {
    const judged = attempts.filter(({ outcome }) => outcome !== 'error')
    const mean = (of: (attempt: Attempt) => number): number =>
      judged.reduce((sum, attempt) => sum + of(attempt), 0) / (judged.length || 1)
    const tokens = `${Math.round(mean((attempt) => attempt.tokens.prompt))} + ${Math.round(mean((attempt) => attempt.tokens.completion))}`
    const change = versus ? `${rateText(versus.before)}: ${versus.change}` : ''
    const compared = comparison ? [change] : []
    return [
      name,
      rateText(tally),
      intervalOf(tally).map(percent).join(' to '),
      tokens,
      `${(mean(({ ms }) => ms) / 1000).toFixed(1)} s`,
      String(tally.errors),
      ...compared,
    ]
  }
  return [
    ['Case', 'Passed', '95% interval', 'Tokens in + out', 'Time', 'Server errors', ...(comparison ? ['Before'] : [])],
    ...run.cases.map((one) =>
      line(
        one.name,
        one,
        one.trials,
        comparison?.cases.find(({ name }) => name === one.name),
      ),
    ),
    line(
      'All',
      run,
      run.cases.flatMap(({ trials }) => trials),
      comparison,
    ),
  ]
}

function comparisonText({ change, p, before, after, earlierModel, unmatched }: Comparison, { model }: EvalRun): string {
  const verdict =
    change === 'noise' ? 'That may well be noise: more runs could tell' : `That is ${change}, and unlikely to be noise`
  return [
    before.judged > 0
      ? `From ${rateText(before)} to ${rateText(after)}. ${verdict} (p = ${p.toPrecision(2)}).`
      : 'No case is in both runs.',
    ...(earlierModel === model ? [] : [`The earlier run was of another model, ${earlierModel}.`]),
    ...(unmatched.length > 0 ? [`Not compared, being new or edited: ${unmatched.join(', ')}.`] : []),
  ].join('\n')
}

export function evalText(run: EvalRun, comparison: Comparison | undefined): string {
  const table = tableOf(run, comparison)
  const padded = table.map((cells) =>
    cells
      .map((cell, at) => cell.padEnd(Math.max(...table.map((row) => row[at]?.length ?? 0))))
      .join('  ')
      .trimEnd(),
  )
  const reasons = run.cases.flatMap(({ name, trials }) => {
    const given = trials.flatMap((attempt) => attempt.reasons)
    const byReason = Map.groupBy(given, (reason) => reason)
    return [...byReason].map(([reason, same]) => `${name}: ${reason} (${same.length} of ${trials.length})`)
  })
  return [
    `${run.model}, on DSH ${run.hostVersion}`,
    padded.join('\n'),
    reasons.join('\n'),
    comparison && comparisonText(comparison, run),
  ]
    .filter(Boolean)
    .join('\n\n')
}

const STYLE = `:root { color-scheme: light dark } body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% } th, td { text-align: left; padding: 4px 12px 4px 0; border-bottom: 1px solid #8884 }
tr:last-child { font-weight: 600 } summary { cursor: pointer } pre { white-space: pre-wrap; overflow-wrap: anywhere; padding: 8px; background: #8881; border-radius: 6px }`

/** One page with no script and no request. */
export function evalPage(run: EvalRun, comparison: Comparison | undefined): string {
  const rows = tableOf(run, comparison).map(
    (cells, at) => `<tr>${cells.map((cell) => `<${at ? 'td' : 'th'}>${escapeMarkup(cell)}`).join('')}`,
  )
  const transcripts = run.cases.flatMap(({ name, prompt, trials }) => {
    const details = trials
      .filter(({ outcome }) => outcome !== 'pass')
      .map(({ outcome, reasons, turn }) => {
        const calls = turn.toolCalls.map(
          (call) =>
            `Call: ${call.name} ${JSON.stringify(call.args)}\n${call.isError ? 'Error' : 'Result'}: ${call.result ?? ''}`,
        )
        const summary = `${outcome === 'error' ? 'Server error: ' : ''}${escapeMarkup(reasons.join('; '))}`
        const transcript = [`User: ${prompt}`, ...calls, `Model: ${turn.reply}`].join('\n\n')
        return `<details><summary>${summary}</summary><pre>${escapeMarkup(transcript)}</pre></details>`
      })
    return details.length > 0 ? [`<h2>${escapeMarkup(name)}</h2>`, ...details] : []
  })
  return `${pageHead(`Evaluation of ${run.plugin}`, STYLE)}
<h1>How ${escapeMarkup(run.model)} uses ${escapeMarkup(run.plugin)}</h1>
<p>On DSH ${escapeMarkup(run.hostVersion)}. ${comparison ? escapeMarkup(comparisonText(comparison, run)) : ''}</p>
<table>${rows.join('\n')}</table>
${transcripts.join('\n')}
</html>
`
}
