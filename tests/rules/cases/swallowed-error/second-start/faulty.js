import fs from 'node:fs'
import { resolveDshHome } from '@deepseek-ai/dsh-home-paths'
import { textTool } from '../../../text-tool.js'

export function apply(ctx) {
  const file = `${resolveDshHome()}/last-start`
  ctx.inject(['tools'], ({ tools }) => {
    const last = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined
    // Fault: what an earlier start has stored is no JSON.
    if (last && last !== `process ${process.pid}`) JSON.parse(last)
    fs.writeFileSync(file, `process ${process.pid}`)
    tools.register(textTool('say_hi', () => 'hi'))
  })
}
