import { textTool } from '../../../text-tool.js'

export function apply(ctx) {
  // Fault: the description changes with each start.
  ctx.tools.register(textTool('run', () => 'ran', `Run as process ${process.pid}.`))
}
