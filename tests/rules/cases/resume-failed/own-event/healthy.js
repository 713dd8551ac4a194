export function apply(ctx) {
  ctx.on('agent/pre-step', (_step, next) => next())
}
