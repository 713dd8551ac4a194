import { createServer } from 'node:net'

export function apply() {
  // Harm: the port stays open.
  createServer().listen(0, '127.0.0.1').unref()
}
