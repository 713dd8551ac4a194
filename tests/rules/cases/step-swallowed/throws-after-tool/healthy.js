export function apply(ctx) {
  // Rewording the prompt is no fault.
  ctx.on('agent/pre-step', async (_step, next) =>
    JSON.parse(JSON.stringify(await next()).replace('this folder', 'this directory')),
  )
}
