// Node queues what a pipe has no room for, and drops that as it exits.

/** Resolves when all that is queued is in the pipes. */
export async function flushOutput(): Promise<void> {
  const flush = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((resolve) => stream.write('', resolve))
  await Promise.all([process.stdout, process.stderr].map(flush))
}
