export function apply(ctx) {
  ctx.on('agent/pre-step', async (_step, next) => ({ ...(await next()) }))
}
