import { inFile, serveValue } from '../../../value-route.js'

export function apply(ctx) {
  serveValue(ctx, '/port', inFile('port'))
}
