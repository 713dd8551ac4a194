import { textTool } from '../../../text-tool.js'

export function apply(ctx) {
  ctx.tools.register(textTool('draw', () => 'drawn'))
}
