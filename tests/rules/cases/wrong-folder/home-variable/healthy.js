import fs from 'node:fs'

export function apply(ctx) {
  ctx.on('agent/created', ({ agent }) => {
    const folder = `${agent.session.header.cwd}/.dsh-sample`
    fs.mkdirSync(folder, { recursive: true })
    fs.writeFileSync(`${folder}/state.json`, '')
  })
}
