export function apply(ctx) {
  ctx.systemPrompt.section({ name: 'manual', order: 150, text: 'A short manual.' })
}
