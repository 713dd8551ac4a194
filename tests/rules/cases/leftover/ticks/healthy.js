export function apply(ctx) {
  let isOff = false
  ctx.effect(() => () => {
    isOff = true
  })
  const timer = setInterval(() => isOff && clearInterval(timer), 300).unref()
}
