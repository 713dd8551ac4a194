import { AsyncLocalStorage } from 'node:async_hooks'
import { DevError, Exit } from './errors.ts'

const controller = new AbortController()
const scoped = new AsyncLocalStorage<AbortSignal>()

export function interruption(): DevError {
  return new DevError(Exit.interrupted, 'INTERRUPTED', 'Interrupted.', '')
}

/** Aborted on Ctrl-C, or by whoever started this work. Long steps throw its reason, so that unwinding cleans up. */
export function stopSignal(): AbortSignal {
  return scoped.getStore() ?? controller.signal
}

/** Runs `work` so that `signal` stops it as Ctrl-C would. */
export function stoppedBy<T>(signal: AbortSignal, work: () => T): T {
  return scoped.run(AbortSignal.any([controller.signal, signal]), work)
}

export function trapSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => controller.abort(interruption()))
}

/** Resolves on Ctrl-C: for commands that serve until they are stopped. */
export function untilInterrupted(): Promise<void> {
  return interruptible(new Promise<void>(() => {})).catch(() => {})
}

/** Settles as `work` does, unless Ctrl-C comes first. */
export async function interruptible<T>(work: Promise<T>): Promise<T> {
  const { promise, reject } = Promise.withResolvers<never>()
  const signal = stopSignal()
  const stop = (): void => reject(signal.reason)
  if (signal.aborted) stop()
  signal.addEventListener('abort', stop)
  try {
    return await Promise.race([promise, work])
  } finally {
    signal.removeEventListener('abort', stop)
  }
}
