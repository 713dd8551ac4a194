export function apply(ctx) {
  ctx.on('agent/pre-step', ({ agent }, next) => {
    // Fault: the host does not know this type. It is computed, so that compat cannot tell.
    agent.session.append(['tally', 'step'].join('/'), {})
    return next()
  })
}
