import { type Rule, defineRule } from '../rule.ts'
import { missingNames } from './absent-names.ts'

export const serviceMissing: Rule = defineRule({
  code: 'SERVICE_MISSING',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'You inject a service that never comes.',
  help: 'Use its successor, or list it under `optionalServices`.',
  needs: ['api'],
  judge: ({ api }) => missingNames(api, 'service', 'what waits for it never starts'),
})
