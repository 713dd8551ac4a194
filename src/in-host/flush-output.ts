/** Node queues what a pipe has no room for, and drops that as it exits. Gives the bytes written to stdout and stderr. */
export function flushOutput(): Promise<number[]> {
  const flush = (stream: NodeJS.WriteStream): Promise<number> => {
    const count = stream.bytesWritten
    return new Promise((resolve) => stream.write('', (error) => resolve(error ? 0 : count)))
  }
  return Promise.all([process.stdout, process.stderr].map(flush))
}
