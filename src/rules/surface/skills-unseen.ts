import { type Rule, defineRule } from '../rule.ts'

export const skillsUnseen: Rule = defineRule({
  code: 'SKILLS_UNSEEN',
  severity: 'warning',
  waivable: false,
  subject: 'surface',
  stages: ['surface'],
  title: 'Skills',
  means: 'The baseline is from before skills were compared.',
  help: 'Run `dsh-dev surface --update` once.',
  needs: ['baseline'],
  judge: ({ baseline }) =>
    baseline.lacksSkills && !baseline.isWritten
      ? [{ message: 'This baseline holds no skills, so they were not compared.' }]
      : [],
})
