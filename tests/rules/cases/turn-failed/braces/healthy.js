export function apply(ctx) {
  ctx.systemPrompt.variable('letter', () => 'Dear {{customer}}')
  ctx.systemPrompt.section({ name: 'letters', order: 150, text: '{{letter}}' })
}
