import fs from 'node:fs'
import { resolveDshHome } from '@deepseek-ai/dsh-home-paths'
import { textTool } from '../../../text-tool.js'

export function apply(ctx) {
  const file = `${resolveDshHome()}/first-start`
  if (!fs.existsSync(file)) fs.writeFileSync(file, String(process.pid))
  // Harm: only the first process offers the tool.
  if (fs.readFileSync(file, 'utf8') === String(process.pid)) ctx.tools.register(textTool('set_up', () => 'done'))
}
