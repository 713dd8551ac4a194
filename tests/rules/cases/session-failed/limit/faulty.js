export function apply(ctx) {
  let count = 0
  ctx.on('session/created', () => {
    // Harm: the throw keeps the session from opening.
    if (++count > 4) throw new Error('too many sessions')
  })
}
