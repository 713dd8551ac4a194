import { type Rule, defineRule } from '../rule.ts'
import { missingNames } from './absent-names.ts'

export const slotMissing: Rule = defineRule({
  code: 'SLOT_MISSING',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'What you put in a slot would never show.',
  help: 'Use a slot from `dsh-dev api`.',
  needs: ['api'],
  judge: ({ api }) => missingNames(api, 'slot', 'what is put there never shows'),
})
