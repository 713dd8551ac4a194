import * as sessions from '@deepseek-ai/dsh-session'

export function apply(ctx) {
  // With this, the host knows the type for as long as the plugin is there.
  sessions.KNOWN_SESSION_EVENT_TYPES.add('tally/step')
  ctx.on('agent/pre-step', ({ agent }, next) => {
    // Fault: without the plugin, the host does not know this type.
    agent.session.append(['tally', 'step'].join('/'), {})
    return next()
  })
}
