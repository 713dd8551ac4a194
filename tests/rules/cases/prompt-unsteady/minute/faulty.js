export function apply(ctx) {
  // Fault: the text changes each minute.
  ctx.systemPrompt.section({ name: 'minute', order: 150, text: () => new Date().toISOString().slice(0, 16) })
}
