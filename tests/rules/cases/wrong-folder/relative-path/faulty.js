import fs from 'node:fs'

export function apply(ctx) {
  ctx.on('agent/created', () => {
    // Fault: the current folder is not the workspace.
    fs.existsSync('RULES.md')
  })
}
