import { spawn } from 'node:child_process'

export function apply(ctx) {
  ctx.effect(() => {
    const child = spawn('sleep', ['300'])
    return () => void child.kill()
  })
}
