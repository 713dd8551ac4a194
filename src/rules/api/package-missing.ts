import { type Rule, defineRule } from '../rule.ts'
import { missingNames } from './absent-names.ts'

export const packageMissing: Rule = defineRule({
  code: 'PACKAGE_MISSING',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'The host has no package that you import.',
  help: 'Use the successor that is named, or narrow the peer ranges.',
  needs: ['api'],
  judge: ({ api }) => missingNames(api, 'package', 'the plugin cannot load'),
})
