import { DevError, Exit } from './errors.ts'

const controller = new AbortController()

/** Aborted on Ctrl-C. Long steps throw its reason, so that ordinary unwinding does the clean-up. */
export const interrupted: AbortSignal = controller.signal

export function trapSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      controller.abort(new DevError(Exit.interrupted, 'INTERRUPTED', 'Interrupted.', ''))
    })
  }
}

/** Resolves on Ctrl-C: for commands that serve until they are stopped. */
export function untilInterrupted(): Promise<void> {
  return new Promise((resolve) => {
    if (interrupted.aborted) resolve()
    interrupted.addEventListener('abort', () => resolve(), { once: true })
  })
}

/** Settles as `work` does, unless Ctrl-C comes first. */
export async function interruptible<T>(work: Promise<T>): Promise<T> {
  const { promise, reject } = Promise.withResolvers<never>()
  const stop = (): void => reject(interrupted.reason)
  if (interrupted.aborted) stop()
  interrupted.addEventListener('abort', stop)
  try {
    return await Promise.race([promise, work])
  } finally {
    interrupted.removeEventListener('abort', stop)
  }
}
