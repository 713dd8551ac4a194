export function apply(ctx) {
  ctx.on('tools/pre-execute', ({ name }, next) => (name === 'glob' ? { kind: 'ask', reason: 'A guard.' } : next()))
}
