export function apply(ctx) {
  ctx.on('agent/turn-stopping', () => {
    // Fault: nothing handles this rejection.
    void Promise.reject(new Error('unheeded'))
  })
}
