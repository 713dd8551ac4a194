import { type Rule, defineRule } from '../../rule.ts'

export const toolsLost: Rule = defineRule({
  code: 'TOOLS_LOST',
  severity: 'warning',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Restart',
  means: 'A tool of the first start is gone after a restart.',
  help: 'Register it in each start, whatever an earlier one has stored.',
  needs: ['toolsLostInRestart'],
  judge: ({ toolsLostInRestart }) =>
    toolsLostInRestart.length > 0
      ? [{ message: `After a restart, these tools are gone: ${toolsLostInRestart.join(', ')}.` }]
      : [],
})
