export function apply(ctx) {
  const listener = () => {}
  ctx.effect(() => {
    process.on('SIGUSR2', listener)
    return () => void process.off('SIGUSR2', listener)
  })
}
