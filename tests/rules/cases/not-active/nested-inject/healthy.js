export function apply(ctx) {
  ctx.inject(['maybe'], () => {})
}
