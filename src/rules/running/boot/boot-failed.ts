import { type Rule, defineStepFailure } from '../../rule.ts'

export const bootFailed: Rule = defineStepFailure({
  code: 'BOOT_FAILED',
  waivable: false,
  subject: 'running',
  means: 'The plugin throws or hangs as it starts, or takes the host down.',
  help: 'See the line that is shown.',
})
