const isInPreset = (agent) => agent?.session.header.agentPreset === 'ptc'

export function apply(ctx) {
  // Fault: it drops the content of every result.
  ctx.on('tools/post-execute', async ({ agent }, _result, next) =>
    isInPreset(agent) ? { ...(await next()), content: [] } : next(),
  )
}
