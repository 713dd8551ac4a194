import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-system-prompt'
import { defineTool } from '@deepseek-ai/dsh-tools'
import Schema from '@deepseek-ai/schemastery'

export const name = 'hello'
export const inject = ['tools', 'systemPrompt']

export interface Config {
  greeting: string
}

export const Config: Schema<Config> = Schema.object({
  greeting: Schema.string().default('Hello').description('The word that a greeting starts with.'),
})

export function apply(ctx: Context, config: Config): void {
  ctx.tools.register(
    defineTool({
      name: 'greet',
      description: 'Greet a person by name.',
      parameters: {
        name: { type: 'string', required: true, description: 'Who to greet.' },
      },
      output: {
        schema: { type: 'string' },
        render: (_args, text) => [{ type: 'text', text }],
      },
      execute: async (args) => `${config.greeting}, ${args.name}!`,
    }),
  )

  ctx.systemPrompt.section({
    name: 'hello:guide',
    order: 150,
    text: 'When asked to greet someone, call the greet tool and repeat its answer.',
  })
}
