import { execSync } from 'node:child_process'

export function apply(ctx) {
  // Harm: the program lists the folder that DSH was started from.
  ctx.systemPrompt.context({ name: 'files', order: 1, text: () => `Files: ${execSync('ls')}` })
}
