import { textTool } from '../../../text-tool.js'

export function apply(ctx) {
  // A tool may come late, as those of an MCP server do.
  ctx.effect(() => {
    const timer = setTimeout(() => ctx.tools.register(textTool('late', () => 'ran')), 2500)
    return () => clearTimeout(timer)
  })
}
