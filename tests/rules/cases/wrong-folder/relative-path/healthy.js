import fs from 'node:fs'

export function apply(ctx) {
  ctx.on('agent/created', ({ agent }) => {
    fs.existsSync(`${agent.session.header.cwd}/RULES.md`)
  })
}
