const isInPreset = (agent) => agent?.session.header.agentPreset === 'forgets'

export function apply(ctx) {
  // Fault: in this preset it returns nothing.
  ctx.on('agent/pre-step', ({ agent }, next) => {
    if (!isInPreset(agent)) return next()
  })
}
