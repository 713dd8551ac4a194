import { type Rule, defineStepFailure } from '../rule.ts'

export const noVersion: Rule = defineStepFailure({
  code: 'NO_VERSION',
  waivable: false,
  subject: 'package',
  means: '`package.json` has no version.',
  help: 'Add one.',
})
