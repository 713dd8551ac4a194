import { execSync } from 'node:child_process'

export function apply(ctx) {
  const text = ({ agent }) => (agent ? `Files: ${execSync('ls', { cwd: agent.session.header.cwd })}` : '')
  ctx.systemPrompt.context({ name: 'files', order: 1, text })
}
