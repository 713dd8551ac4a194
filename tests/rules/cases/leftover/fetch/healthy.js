export function apply(ctx) {
  const plain = fetch
  ctx.effect(() => {
    globalThis.fetch = (...args) => plain(...args)
    return () => {
      globalThis.fetch = plain
    }
  })
}
