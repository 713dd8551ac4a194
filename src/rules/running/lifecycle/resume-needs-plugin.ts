import { type Rule, defineRule } from '../../rule.ts'
import { resumeProblems } from './resumed.ts'

export const resumeNeedsPlugin: Rule = defineRule({
  code: 'RESUME_NEEDS_PLUGIN',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Remove',
  means: 'A session does not open once the plugin is removed.',
  help: 'Append no event of your own to a session: keep that in the storage service, or derive it from the events that the host writes.',
  needs: ['resumedAfterRemoval'],
  judge: ({ resumedAfterRemoval }) => resumeProblems(resumedAfterRemoval, 'Once the plugin is removed'),
  passes: ({ resumedAfterRemoval }) => [
    { message: `the host starts again, and ${resumedAfterRemoval.length} sessions go on without it` },
  ],
})
