import type { Context } from '@deepseek-ai/cordis'
import type { CredentialRef } from '@deepseek-ai/dsh-credentials'
import { defineTool } from '@deepseek-ai/dsh-tools'
import Schema from '@deepseek-ai/schemastery'
import { serveChannel } from 'dsh-dev-platform/kit'
import { CHANNEL, type Change, type Shown } from './api.ts'

export const name = 'dsh-my-plugin'
export const inject = ['tools']

/** DSH keeps it in a file that only the user can read. A variable of this name works too. */
const KEY = `${name.replace(/\W/g, '_').toUpperCase()}_API_KEY` as CredentialRef

export interface Config {
  city: { get(): string }
}

export const Config = Schema.object({
  // DSH stores a volatile field when it is changed, and the plugin sees the new value without a restart.
  city: Schema.string().default('Oslo').description('Where forecasts are for.').volatile(),
})

export function apply(ctx: Context, config: Config): void {
  const shown = async (): Promise<Shown> => ({
    city: config.city.get(),
    hasKey: Boolean(await ctx.get('credentials')?.resolve(KEY)),
  })

  ctx.tools.register(
    defineTool({
      name: 'forecast_place',
      description: 'Tell which city forecasts are for, and whether the account is set up.',
      parameters: {},
      output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
      async execute() {
        const { city, hasKey } = await shown()
        return `${city}, ${hasKey ? 'with' : 'with no'} API key`
      },
    }),
  )

  // Asked for in here, so that a profile with no Web UI still starts.
  ctx.inject(['connection', 'webServer', 'settings', 'credentials'], (web) => {
    serveChannel(web, CHANNEL, async (endpoint, payload) => {
      if (endpoint !== 'save') return shown()
      const { city, key } = payload as Change
      // The section is this plugin's row id. The schema refuses a value that does not fit.
      await web.settings.update(name, { city })
      if (key) await web.credentials.set(KEY, key)
      return shown()
    })
  })
}
