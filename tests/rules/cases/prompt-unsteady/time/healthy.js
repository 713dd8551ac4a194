export function apply(ctx) {
  ctx.systemPrompt.context({ name: 'now', order: 1, text: () => new Date().toISOString() })
}
