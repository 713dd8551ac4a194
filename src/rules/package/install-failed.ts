import { type Rule, defineStepFailure } from '../rule.ts'

export const installFailed: Rule = defineStepFailure({
  code: 'INSTALL_FAILED',
  waivable: false,
  subject: 'package',
  means: '`dsh plugin add` or `remove` fails.',
  help: 'Follow the cause that is shown.',
})
