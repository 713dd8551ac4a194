import { type Rule, defineStepFailure } from '../../rule.ts'

export const sessionFailed: Rule = defineStepFailure({
  code: 'SESSION_FAILED',
  waivable: false,
  subject: 'running',
  means: 'No session can be opened.',
  help: 'Start one under `dev`.',
})
