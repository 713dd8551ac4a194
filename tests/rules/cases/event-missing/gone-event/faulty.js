export function apply(ctx) {
  // Fault: this host has no such event.
  ctx.on('settings/updated', () => {})
}
