export function apply(ctx) {
  // Fault: the root outlives the plugin.
  ctx.root.on('session/event', () => {})
}
