import { type Rule, defineStepFailure } from '../rule.ts'

export const unmatchedRow: Rule = defineStepFailure({
  code: 'UNMATCHED_ROW',
  waivable: true,
  subject: 'package',
  means: 'A patch does nothing.',
  help: 'Correct its id.',
})
