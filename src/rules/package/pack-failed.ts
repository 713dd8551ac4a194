import { type Rule, defineStepFailure } from '../rule.ts'

export const packFailed: Rule = defineStepFailure({
  code: 'PACK_FAILED',
  waivable: false,
  subject: 'package',
  means: 'Packing fails.',
  help: 'Run `npm pack` to see more.',
})
