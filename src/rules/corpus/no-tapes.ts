import { type Rule, defineRule } from '../rule.ts'
import { RESTAMP } from './advice.ts'

export const noTapes: Rule = defineRule({
  code: 'NO_TAPES',
  severity: 'error',
  waivable: false,
  subject: 'surface',
  stages: ['corpus'],
  title: 'Corpus',
  means: 'There are no tapes for this host.',
  help: 'Record them on it.',
  needs: ['tapes'],
  judge({ tapes: { count, existOnOtherHosts, hostVersion } }) {
    if (count > 0 || !existOnOtherHosts) return []
    const fix = `Record them with "DSH_HOST_VERSION=${hostVersion} npm run test:e2e:record". ${RESTAMP}`
    return [{ message: `There are tapes for other hosts, and none for DSH ${hostVersion}.`, fix }]
  },
})
