import { type Rule, defineRule } from '../rule.ts'
import { missingNames } from './absent-names.ts'

export const methodMissing: Rule = defineRule({
  code: 'METHOD_MISSING',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'A service lacks the method.',
  help: 'See `dsh-dev api SERVICE`.',
  needs: ['api'],
  judge: ({ api }) => missingNames(api, 'method', 'the code that uses it fails'),
})
