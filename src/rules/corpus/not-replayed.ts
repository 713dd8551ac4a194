import { type Rule, defineStepFailure } from '../rule.ts'

export const notReplayed: Rule = defineStepFailure({
  code: 'NOT_REPLAYED',
  waivable: false,
  subject: 'surface',
  means: 'A tape has not passed on this build.',
  help: 'Replay before you stamp.',
})
