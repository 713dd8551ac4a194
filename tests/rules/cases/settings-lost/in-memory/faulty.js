import { serveValue } from '../../../value-route.js'

export function apply(ctx) {
  // Harm: the value is only in memory.
  let city = 'Oslo'
  serveValue(ctx, '/city', { read: () => city, write: (value) => (city = value) })
}
