import type { Finding } from '../report/finding.ts'

/** DSH's 33 KB of prompt and schemas come to about 7,000 of Qwen's tokens. */
const BYTES_PER_TOKEN = 4.5

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)
}

export function overflow(tokens: number, window: number, preset: string): Finding[] {
  if (tokens <= window) return []
  return [
    {
      name: 'Prompt size',
      status: 'warn',
      code: 'PROMPT_TOO_LONG',
      detail: `The prompt of the ${preset} preset is about ${tokens} tokens, so it alone overflows the window of ${window}.`,
      fix: 'Shorten what "dsh-dev surface" shows to cost most, or set model.contextWindow in dsh-dev.yml to that of your users.',
    },
  ]
}
