export function apply(ctx) {
  ctx.effect(() => async () => {})
}
