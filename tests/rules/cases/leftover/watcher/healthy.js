import fs from 'node:fs'

export function apply(ctx) {
  ctx.effect(() => {
    const watcher = fs.watch(import.meta.dirname)
    return () => watcher.close()
  })
}
