export function apply(ctx) {
  let tries = 0
  const retry = () => {
    if (++tries < 4) setTimeout(retry, 100).unref()
  }
  ctx.effect(() => retry)
}
