import { type Rule, defineStepFailure } from '../rule.ts'

export const repeatedRow: Rule = defineStepFailure({
  code: 'REPEATED_ROW',
  waivable: false,
  subject: 'package',
  means: 'A row id is taken.',
  help: 'Rename yours.',
})
