import fs from 'node:fs'
import { resolveDshHome } from '@deepseek-ai/dsh-home-paths'
import { textTool } from '../../../text-tool.js'

export function apply(ctx) {
  const file = `${resolveDshHome()}/last-start`
  ctx.inject(['tools'], ({ tools }) => {
    const last = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined
    if (last) ctx.logger.info(`The last start was ${last}.`)
    fs.writeFileSync(file, `process ${process.pid}`)
    tools.register(textTool('say_hi', () => 'hi'))
  })
}
