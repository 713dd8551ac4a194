export function apply(ctx) {
  // Fault: the filter keeps no tool.
  ctx.on('system-prompt/assemble', async (_assembly, _context, next) => ({ ...(await next()), tools: [] }))
}
