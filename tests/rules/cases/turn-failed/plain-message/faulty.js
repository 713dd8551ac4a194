const isInPreset = (agent) => agent?.session.header.agentPreset === 'malformed'

export function apply(ctx) {
  // Fault: it adds a message that the host did not make.
  ctx.on('agent/pre-step', async ({ agent }, next) => {
    const decision = await next()
    if (!isInPreset(agent)) return decision
    return { ...decision, messages: [...decision.messages, { role: 'user', content: 'A note.' }] }
  })
}
