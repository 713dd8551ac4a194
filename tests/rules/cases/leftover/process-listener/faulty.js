export function apply() {
  // Fault: it is never removed.
  process.on('SIGUSR2', () => {})
}
