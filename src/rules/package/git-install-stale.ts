import { at } from '../../report/place.ts'
import { type Rule, defineRule } from '../rule.ts'

export const gitInstallStale: Rule = defineRule({
  code: 'GIT_INSTALL_STALE',
  severity: 'warning',
  waivable: true,
  subject: 'package',
  stages: ['package'],
  title: 'Git install',
  means: 'The committed output is old.',
  help: 'Commit the output again.',
  needs: ['gitInstalls'],
  judge: ({ gitInstalls }) =>
    gitInstalls
      .filter(({ uncommitted }) => uncommitted.length > 0)
      .map(({ offer, uncommitted }) => ({
        message: `An install from git${at(offer)} gets other code than was checked: ${uncommitted.join(', ')} differs from the last commit.`,
        place: offer,
      })),
})
