import { type Rule, defineStepFailure } from '../rule.ts'

export const buildFailed: Rule = defineStepFailure({
  code: 'BUILD_FAILED',
  waivable: false,
  subject: 'package',
  means: 'The build fails.',
  help: 'Correct the source.',
})
