import { type Rule, defineRule } from '../rule.ts'
import { missingNames } from './absent-names.ts'

export const eventMissing: Rule = defineRule({
  code: 'EVENT_MISSING',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'Your listener would never run.',
  help: 'Listen for the successor of its event.',
  needs: ['api'],
  judge: ({ api }) => missingNames(api, 'event', 'its listener never runs'),
})
