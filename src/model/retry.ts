import type { IncomingMessage } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'

/** With these a server asks to be tried later. 529 is Anthropic's "overloaded". */
const BUSY_STATUSES = [408, 429, 502, 503, 504, 529]
/** Rate limits are counted by the minute. */
const LONGEST_TOTAL_WAIT_MS = 120_000
const MOST_RETRIES = 6

export function isBusyAnswer({ statusCode = 0 }: IncomingMessage): boolean {
  return BUSY_STATUSES.includes(statusCode)
}

/** Sends again while the server is busy. Returns its last answer, which is a busy one if the wait would be too long. */
export async function retryWhileBusy(
  send: () => Promise<IncomingMessage>,
  signal: AbortSignal,
  onWait?: (ms: number) => void,
): Promise<IncomingMessage> {
  let waitedMs = 0
  for (let retries = 0; ; retries++) {
    const answer = await send()
    if (!isBusyAnswer(answer) || retries === MOST_RETRIES) return answer
    const ms = retryAfterMs(answer) ?? 1000 * 2 ** retries
    waitedMs += ms
    if (waitedMs > LONGEST_TOTAL_WAIT_MS) return answer
    answer.destroy()
    onWait?.(ms)
    await sleep(ms, undefined, { signal })
  }
}

/** The header holds seconds or a date. */
function retryAfterMs({ headers: { 'retry-after': text = '' } }: IncomingMessage): number | undefined {
  const ms = /^[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now()
  return Number.isNaN(ms) ? undefined : Math.max(0, ms)
}
