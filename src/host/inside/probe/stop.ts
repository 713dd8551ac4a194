/** Longer than the five seconds that DSH gives its plugins. */
const DEADLINE_MS = 7000

let isStopping = false
process.once('SIGTERM', () => {
  isStopping = true
  // Node would wait at its end for a debugger to leave.
  process.getBuiltinModule('inspector').close()
})

/** Stops this host gently. Only once: to DSH a second signal means "exit without saving". */
export function stopHost(): void {
  if (!isStopping) process.kill(process.pid, 'SIGTERM')
  isStopping = true
  setTimeout(() => process.exit(1), DEADLINE_MS).unref()
}
