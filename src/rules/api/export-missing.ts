import { type Rule, defineRule } from '../rule.ts'
import { missingNames } from './absent-names.ts'

export const exportMissing: Rule = defineRule({
  code: 'EXPORT_MISSING',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'A package of the host lacks an export that you use.',
  help: 'See `dsh-dev api NAME`.',
  needs: ['api'],
  judge: ({ api }) => missingNames(api, 'export', 'the code that uses it fails'),
})
