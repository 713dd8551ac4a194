import { type Rule, defineRule } from '../rule.ts'

export const noBaseline: Rule = defineRule({
  code: 'NO_BASELINE',
  severity: 'error',
  waivable: false,
  subject: 'surface',
  stages: ['surface'],
  title: 'Baseline',
  means: 'CI has no baseline for this host.',
  help: 'Run `dsh-dev surface` outside CI, and commit the file.',
  needs: ['baseline'],
  judge: ({ baseline: { existed, isWritten, hostVersion, path } }) =>
    existed || isWritten ? [] : [{ message: `There is no baseline for DSH ${hostVersion} at ${path}.` }],
})
