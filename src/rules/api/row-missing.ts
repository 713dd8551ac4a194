import { type Rule, defineRule } from '../rule.ts'
import { missingNames } from './absent-names.ts'

export const rowMissing: Rule = defineRule({
  code: 'ROW_MISSING',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'Your patch changes a row that the host lacks.',
  help: 'Correct its id.',
  needs: ['api'],
  judge: ({ api }) => missingNames(api, 'row', 'the patch does nothing'),
})
