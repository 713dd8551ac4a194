export function apply(ctx) {
  // Harm: this alone is larger than the window.
  ctx.systemPrompt.section({ name: 'manual', order: 150, text: 'A long manual. '.repeat(12_000) })
}
