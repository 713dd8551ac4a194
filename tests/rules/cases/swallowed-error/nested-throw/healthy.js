export function apply(ctx) {
  ctx.logger.warn('seen')
}
