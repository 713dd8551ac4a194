import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-host-webserver'
import Schema from '@deepseek-ai/schemastery'
import { TIP_PATH } from './api.ts'

export const name = 'dsh-my-plugin'
export const inject = ['webServer']

export interface Config {
  tip: string
}

export const Config: Schema<Config> = Schema.object({
  tip: Schema.string().default('Ask for a plan before a large change.').description('The text on the card.'),
})

export function apply(ctx: Context, { tip }: Config): void {
  // Any local program can read this route: keep secrets out of it, and change nothing in it.
  ctx.effect(() =>
    ctx.webServer.register({
      kind: 'exact',
      path: TIP_PATH,
      handler: (_request, response) => {
        response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ tip }))
      },
    }),
  )
}
