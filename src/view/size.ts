/** DSH's 33 KB of prompt and schemas come to about 7,000 of Qwen's tokens. */
const BYTES_PER_TOKEN = 4.5

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)
}
