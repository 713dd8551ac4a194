export function apply(ctx) {
  ctx.effect(() => ctx.root.on('session/event', () => {}))
}
