export function apply(ctx) {
  ctx.systemPrompt.section({ name: 'year', order: 150, text: () => String(new Date().getFullYear()) })
}
