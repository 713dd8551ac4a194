import { isAbsolute } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-system-prompt'
import Schema from '@deepseek-ai/schemastery'
import { serveCockpit } from './cockpit.ts'
import { tools } from './tools.ts'

export const name = 'dsh-recowork'
export const inject = ['tools', 'systemPrompt']

export interface Config {
  rwPath: string
  allowedRoots: string[]
  templates: string[]
}

export const Config: Schema<Config> = Schema.object({
  rwPath: Schema.string().default('').description('The rw program, as an absolute path.'),
  allowedRoots: Schema.array(String)
    .default([])
    .description('The absolute folders below which workspaces may be made and read.'),
  templates: Schema.array(Schema.string().pattern(/^\w[\w-]*$/))
    .default(['project-engineering', 'idea-engineering', 'learning-engineering', 'web-design-standard'])
    .description("Those of rw's templates that may be used."),
})

const GUIDE = `RecoWork workspaces:
- Call recowork_init only when the user asks for a new workspace.
- Call recowork_status before any work that will last in one.
- Then read its AGENTS.md, its role contract and its document standard, and follow them.
- The allowed roots are: {{recowork_roots}}`

export function apply(ctx: Context, config: Config): void {
  const relative = config.allowedRoots.find((root) => !isAbsolute(root))
  if (relative !== undefined) throw new Error(`allowedRoots has "${relative}", which is not an absolute path.`)
  for (const tool of tools(config)) ctx.tools.register(tool)
  // As a variable, so that braces in a folder's name are not read as one.
  ctx.systemPrompt.variable('recowork_roots', () => config.allowedRoots.join(', ') || 'none yet')
  ctx.systemPrompt.section({ name: `${name}:guide`, order: 150, text: GUIDE })
  // Only the web profile has a page.
  ctx.inject(['connection', 'webServer'], (web) => serveCockpit(web, config))
}
