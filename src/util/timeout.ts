import { addAbortListener } from 'node:events'
import { stopSignal } from './interrupt.ts'

export const TIMED_OUT: unique symbol = Symbol('timed out')

/** The longest that a timer can wait. */
export const FOR_EVER_MS: number = 2 ** 31 - 1

/** Settles as `work` does, or with TIMED_OUT after `ms`. The work itself goes on. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | typeof TIMED_OUT> {
  let timer: NodeJS.Timeout | undefined
  const late = new Promise<typeof TIMED_OUT>((resolve) => {
    timer = setTimeout(resolve, ms, TIMED_OUT)
  })
  // After Ctrl-C nobody may be waiting any more, and the timer alone would keep the process.
  using _abortListener = stopSignal().aborted ? undefined : addAbortListener(stopSignal(), () => timer?.unref())
  try {
    return await Promise.race([work, late])
  } finally {
    clearTimeout(timer)
  }
}

/**
 * Like `Promise.all`, but it waits for every promise even after one fails. The others may still be using files that the
 * caller is about to remove.
 */
export async function sideBySide<Works extends Promise<unknown>[]>(
  ...works: Works
): Promise<{ [At in keyof Works]: Awaited<Works[At]> }> {
  await Promise.allSettled(works)
  return Promise.all(works)
}
