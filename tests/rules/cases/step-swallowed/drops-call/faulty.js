const isInPreset = (agent) => agent?.session.header.agentPreset === 'standard'

export function apply(ctx) {
  // Fault: in this preset it returns nothing.
  ctx.on('tools/pre-execute', ({ agent }, next) => {
    if (!isInPreset(agent)) return next()
  })
}
