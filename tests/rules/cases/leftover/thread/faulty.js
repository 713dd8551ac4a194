import { Worker } from 'node:worker_threads'

export function apply() {
  // Fault: it is never ended.
  new Worker('setInterval(() => {}, 1000)', { eval: true }).unref()
}
