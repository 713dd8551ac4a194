import { type Rule, defineStepFailure } from '../rule.ts'

export const badPatch: Rule = defineStepFailure({
  code: 'BAD_PATCH',
  waivable: false,
  subject: 'package',
  means: 'The patch is no list of rows.',
  help: 'Start each with `- id:` or `- insert:`.',
})
