import { createUserMessage } from '@deepseek-ai/dsh-llm'

export function apply(ctx) {
  ctx.on('agent/pre-step', async ({ step }, next) => {
    const decision = await next()
    if (step !== 1) return decision
    const note = createUserMessage({ content: [{ type: 'text', text: 'A note.' }], source: { kind: 'user' } })
    return { ...decision, messages: [...decision.messages, note] }
  })
}
