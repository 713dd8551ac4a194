const isInPreset = (agent) => agent?.session.header.agentPreset === 'cordis'

export function apply(ctx) {
  // Fault: it throws for every result.
  ctx.on('tools/post-execute', async ({ agent }, _result, next) => {
    const decision = await next()
    return isInPreset(agent) ? decision.nothing.here : decision
  })
}
