const isInPreset = (agent) => agent?.session.header.agentPreset === 'rejects'

export function apply(ctx) {
  // Fault: it rejects every step.
  ctx.on('agent/pre-step', ({ agent }, next) => (isInPreset(agent) ? { kind: 'reject' } : next()))
}
