import fs from 'node:fs'

export function apply() {
  // Fault: it is never closed.
  fs.watch(import.meta.dirname).unref()
}
