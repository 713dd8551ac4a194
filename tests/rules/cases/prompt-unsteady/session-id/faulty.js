export function apply(ctx) {
  // Fault: no two sessions have the same text.
  ctx.systemPrompt.section({ name: 'who', order: 150, text: ({ agent }) => agent?.id ?? '' })
}
