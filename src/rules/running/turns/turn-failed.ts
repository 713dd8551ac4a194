import { type Rule, defineRule } from '../../rule.ts'
import { turnProblems } from './diagnosis.ts'

export const turnFailed: Rule = defineRule({
  code: 'TURN_FAILED',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Turns',
  means: 'A turn fails, or the model is sent a malformed request.',
  help: 'See the cause. `{{name}}` in prompt text is a variable.',
  needs: ['turns'],
  judge: ({ turns }) => turnProblems(turns, 'failed'),
  passes: ({ turns }) => [{ message: `end well in ${[...new Set(turns.map(({ preset }) => preset))].join(', ')}` }],
})
