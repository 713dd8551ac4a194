export function apply() {
  // Fault: each timeout sets the next.
  const poll = () => setTimeout(poll, 300).unref()
  poll()
}
