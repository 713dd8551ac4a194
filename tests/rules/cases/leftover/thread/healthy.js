import { Worker } from 'node:worker_threads'

export function apply(ctx) {
  ctx.effect(() => {
    const worker = new Worker('setInterval(() => {}, 1000)', { eval: true })
    return () => void worker.terminate()
  })
}
