export function apply(ctx) {
  ctx.on('tools/result', () => {})
}
