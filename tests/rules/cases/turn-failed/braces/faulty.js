const isInPreset = (agent) => agent?.session.header.agentPreset === 'braces'

export function apply(ctx) {
  const text = ({ agent }) => (isInPreset(agent) ? 'Dear {{customer}}' : '')
  // Fault: DSH reads the braces as a variable.
  ctx.systemPrompt.section({ name: 'letters', order: 150, text })
}
