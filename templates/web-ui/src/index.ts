import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-client-connection'
import Schema from '@deepseek-ai/schemastery'
import { CHANNEL } from './api.ts'

export const name = 'dsh-my-plugin'
export const inject = ['connection', 'webServer']

export interface Config {
  tip: string
}

export const Config: Schema<Config> = Schema.object({
  tip: Schema.string().default('Ask for a plan before a large change.').description('The text on the card.'),
})

export function apply(ctx: Context, { tip }: Config): void {
  // Through DSH's own channel, which turns away other sites' pages. A plain HTTP route would not.
  ctx.connection.rpc.handle(CHANNEL, async () => ({ ok: true, value: tip }), { authority: 'trusted-host' })
}
