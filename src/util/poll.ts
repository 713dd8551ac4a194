import { setTimeout as sleep } from 'node:timers/promises'
import { interruptible } from './interrupt.ts'

/** Asks until the list is empty, or has had the time that `allowedMs` gives it. Returns the last answer. */
export async function untilNone<T>(
  ask: () => Promise<T[]>,
  allowedMs: (left: T[]) => number,
  pauseMs: number,
): Promise<T[]> {
  const start = Date.now()
  while (true) {
    const left = await ask()
    if (left.length === 0 || Date.now() - start >= allowedMs(left)) return left
    await interruptible(sleep(pauseMs))
  }
}
