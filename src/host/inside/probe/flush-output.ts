// Node queues what a pipe has no room for, and drops that as it exits.

/** Resolves when all that is queued is in the pipes. */
export async function flushOutput(): Promise<void> {
  const flush = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((resolve) => stream.write('', resolve))
  await Promise.all([process.stdout, process.stderr].map(flush))
}

/**
 * Has stderr wait for room, as it does at a terminal, since a host that dies cannot be asked to flush. Not stdout:
 * the gateway stops reading that while its client is slow.
 */
export function writeErrorsAtOnce(): void {
  const { _handle } = process.stderr as { _handle?: { setBlocking?(isBlocking: boolean): void } }
  _handle?.setBlocking?.(true)
}
