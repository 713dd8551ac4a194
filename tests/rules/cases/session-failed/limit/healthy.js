export function apply(ctx) {
  let count = 0
  ctx.on('session/created', () => {
    if (++count > 4) ctx.logger.warn('many sessions')
  })
}
