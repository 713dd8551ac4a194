export function apply(ctx) {
  ctx.inject(['webServer'], () => {})
}
