import { textTool } from '../../../text-tool.js'

let loads = 0

export function apply(ctx) {
  // Harm: the module is kept, so a second load registers nothing.
  if (loads++ === 0) ctx.tools.register(textTool('once', () => 'ran'))
}
