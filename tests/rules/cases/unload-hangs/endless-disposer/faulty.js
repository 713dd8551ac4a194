export function apply(ctx) {
  // Harm: the disposer never returns.
  ctx.effect(() => () => new Promise(() => {}))
}
