import { type Rule, defineRule } from '../../rule.ts'
import { resumeProblems } from './resumed.ts'

export const resumeFailed: Rule = defineRule({
  code: 'RESUME_FAILED',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Resume',
  means: 'A session does not open after a restart.',
  help: 'Append no event of your own to a session: keep that in the storage service, or derive it from the events that the host writes.',
  needs: ['resumedAfterRestart'],
  judge: ({ resumedAfterRestart }) => resumeProblems(resumedAfterRestart, 'After a restart'),
  passes: ({ resumedAfterRestart }) => [{ message: `${resumedAfterRestart.length} sessions go on with it` }],
})
