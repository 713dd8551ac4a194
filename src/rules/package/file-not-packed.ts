import { type Rule, defineStepFailure } from '../rule.ts'

export const fileNotPacked: Rule = defineStepFailure({
  code: 'FILE_NOT_PACKED',
  waivable: false,
  subject: 'package',
  means: 'The tarball lacks a file that the host loads.',
  help: 'Add it to `files`.',
})
