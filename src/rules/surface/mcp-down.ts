import { type Rule, defineStepFailure } from '../rule.ts'

export const mcpDown: Rule = defineStepFailure({
  code: 'MCP_DOWN',
  waivable: false,
  subject: 'surface',
  means: 'An MCP server is down, so its tools are unknown.',
  help: 'Start it, or correct its config.',
})
