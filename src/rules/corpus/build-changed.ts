import { type Rule, defineRule } from '../rule.ts'
import { RESTAMP } from './advice.ts'

export const buildChanged: Rule = defineRule({
  code: 'BUILD_CHANGED',
  severity: 'warning',
  waivable: false,
  subject: 'surface',
  stages: ['corpus'],
  title: 'Corpus',
  means: 'Your code has changed since the stamp.',
  help: 'Replay and stamp.',
  needs: ['tapes'],
  judge({ tapes: { count, isStamped, isBuildAsStamped, stale } }) {
    if (count === 0 || !isStamped || isBuildAsStamped || stale.length > 0) return []
    return [{ message: 'The build has changed, but not what the model reads at the start of a session.', fix: RESTAMP }]
  },
})
