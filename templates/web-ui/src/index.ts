import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { serveChannel } from 'dsh-dev-platform/kit'
import { CHANNEL } from './api.ts'

export const name = 'dsh-my-plugin'

export interface Config {
  tip: string
}

export const Config: Schema<Config> = Schema.object({
  tip: Schema.string().default('Ask for a plan before a large change.').description('The text on the card.'),
})

export function apply(ctx: Context, { tip }: Config): void {
  // Asked for in here, so that a profile with no Web UI still starts.
  ctx.inject(['connection', 'webServer'], (web) => {
    // Only a signed-in page gets through. A plain HTTP route would answer anyone.
    serveChannel(web, CHANNEL, () => tip)
  })
}
