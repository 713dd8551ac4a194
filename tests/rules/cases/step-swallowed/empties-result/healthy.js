export function apply(ctx) {
  ctx.on('tools/post-execute', async (_call, _result, next) => ({ ...(await next()) }))
}
