import { type Rule, defineStepFailure } from '../rule.ts'

export const viewFailed: Rule = defineStepFailure({
  code: 'VIEW_FAILED',
  waivable: false,
  subject: 'surface',
  means: 'The host cannot put a prompt together.',
  help: '`check` names the place.',
})
