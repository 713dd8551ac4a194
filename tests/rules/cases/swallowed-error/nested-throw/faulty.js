export function apply(ctx) {
  ctx.inject(['tools'], () => {
    // Fault: DSH only logs this.
    throw new Error('unseen')
  })
}
