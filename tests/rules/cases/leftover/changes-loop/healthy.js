import fs from 'node:fs'

export function apply(ctx) {
  const over = new AbortController()
  ctx.effect(() => () => over.abort())
  Array.fromAsync(fs.promises.watch(import.meta.dirname, over)).catch(() => {})
}
