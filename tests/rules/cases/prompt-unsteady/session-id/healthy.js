export function apply(ctx) {
  ctx.systemPrompt.section({ name: 'where', order: 150, text: ({ agent }) => agent?.session.header.cwd ?? '' })
}
