import { serveValue } from '../../../value-route.js'

export function apply(ctx) {
  // Harm: the route does not know how to save.
  serveValue(ctx, '/town', { read: () => 'Oslo' })
}
