export function apply() {
  // Fault: it is never cleared.
  setInterval(() => {}, 60_000).unref()
}
