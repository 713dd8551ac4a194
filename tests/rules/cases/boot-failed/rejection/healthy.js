export function apply(ctx) {
  ctx.on('agent/turn-stopping', () => {
    Promise.reject(new Error('heeded')).catch(() => {})
  })
}
