import { type Rule, defineRule } from '../rule.ts'
import { missingNames } from './absent-names.ts'

export const sessionEventUnknown: Rule = defineRule({
  code: 'SESSION_EVENT_UNKNOWN',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'A session that holds your event would never open again.',
  help: 'Keep that state in a file of your own.',
  needs: ['api'],
  judge: ({ api }) => missingNames(api, 'session event', 'a session that holds one never opens again'),
})
