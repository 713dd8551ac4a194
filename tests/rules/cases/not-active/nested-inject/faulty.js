export function apply(ctx) {
  // Harm: there is no such service.
  ctx.inject(['nonesuch'], () => {})
}
