import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { frontload } from './frontload.ts'
import { exploreTool, indexTools } from './tools.ts'

export const name = 'dsh-codegraph'
export const inject = ['tools']

export interface Config {
  surface: 'core' | 'explore'
  frontload: boolean
  frontloadChars: number
  exploreChars: number
}

export const Config: Schema<Config> = Schema.object({
  surface: Schema.union(['core', 'explore']).default('core').description('All four tools, or only codegraph_explore.'),
  frontload: Schema.boolean()
    .default(true)
    .description('Add structural context to each prompt, once there is an index.'),
  frontloadChars: Schema.natural().default(2000).description('The most that is added to a prompt.'),
  exploreChars: Schema.natural().default(16_000).description('The most that codegraph_explore returns.'),
})

export function apply(ctx: Context, config: Config): void {
  const tools = [...(config.surface === 'core' ? indexTools(ctx) : []), exploreTool(ctx, config.exploreChars)]
  for (const tool of tools) ctx.tools.register(tool)
  if (config.frontload) frontload(ctx, config.frontloadChars)
}
