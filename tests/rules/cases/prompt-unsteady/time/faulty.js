export function apply(ctx) {
  // Fault: the text changes with each step.
  ctx.systemPrompt.section({ name: 'now', order: 150, text: () => new Date().toISOString() })
}
