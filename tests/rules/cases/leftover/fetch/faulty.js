export function apply() {
  const plain = fetch
  // Fault: the first fetch is never put back.
  globalThis.fetch = (...args) => plain(...args)
}
