import { type Rule, defineStepFailure } from '../rule.ts'

export const patchList: Rule = defineStepFailure({
  code: 'PATCH_LIST',
  waivable: false,
  subject: 'package',
  means: 'This host takes one patch file, not a list.',
  help: 'Name one.',
})
