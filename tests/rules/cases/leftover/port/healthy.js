import { createServer } from 'node:net'

export function apply(ctx) {
  ctx.effect(() => {
    const server = createServer().listen(0, '127.0.0.1')
    return () => void server.close()
  })
}
