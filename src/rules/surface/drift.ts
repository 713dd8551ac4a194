import { type Rule, defineRule } from '../rule.ts'
import type { Baseline } from './evidence.ts'

export const drift: Rule = defineRule({
  code: 'DRIFT',
  severity: 'error',
  waivable: false,
  subject: 'surface',
  stages: ['surface'],
  title: 'Baseline',
  means: 'What the model reads differs from the baseline.',
  help: 'If that is meant, run `dsh-dev surface --update`.',
  needs: ['baseline'],
  judge: ({ baseline }) =>
    baseline.changeCount > 0 && !baseline.isWritten
      ? [{ message: `${changesOf(baseline)} since ${baseline.path}.` }]
      : [],
  passes({ baseline }) {
    if (!baseline.isWritten) return [{ message: `No drift from ${baseline.path}.` }]
    const done = baseline.existed ? `Accepted ${changesOf(baseline)} into` : 'Wrote a first baseline to'
    return [{ message: `${done} ${baseline.path}. Commit it.`, isNews: true }]
  },
})

function changesOf({ changeCount }: Baseline): string {
  return changeCount === 1 ? '1 change' : `${changeCount} changes`
}
