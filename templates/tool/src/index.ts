import type { Context } from '@deepseek-ai/cordis'
import { defineTool } from '@deepseek-ai/dsh-tools'
import Schema from '@deepseek-ai/schemastery'

export const name = 'dsh-my-plugin'
export const inject = ['tools']

export interface Config {
  maxLength: number
}

export const Config: Schema<Config> = Schema.object({
  maxLength: Schema.natural().default(100_000).description('The longest text to accept, in characters.'),
})

export function apply(ctx: Context, config: Config): void {
  ctx.tools.register(
    defineTool({
      name: 'count_words',
      description: 'Count the words in a text.',
      parameters: {
        text: { type: 'string', required: true, description: 'The text to count.' },
      },
      output: {
        schema: { type: 'number' },
        render: (_args, count) => [{ type: 'text', text: `${count} words` }],
      },
      async execute({ text }) {
        if (text.length > config.maxLength) throw new Error(`The text is over ${config.maxLength} characters.`)
        return text.match(/\S+/g)?.length ?? 0
      },
    }),
  )
}
