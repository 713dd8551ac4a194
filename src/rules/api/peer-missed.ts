import { type Rule, defineStepFailure } from '../rule.ts'

export const peerMissed: Rule = defineStepFailure({
  code: 'PEER_MISSED',
  waivable: true,
  subject: 'api',
  means: 'The host is outside your peer ranges.',
  help: 'Run `dsh-dev upgrade --host-version V`.',
})
