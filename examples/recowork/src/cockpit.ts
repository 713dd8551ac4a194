import { relative } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { serveChannel } from 'dsh-dev-platform/kit'
import { CHANNEL, type Endpoints } from './api.ts'
import type { Config } from './index.ts'
import { checkRequest, initWorkspace } from './init.ts'
import { Refusal, refusing } from './refusals.ts'
import { readOverview, readStatus } from './status.ts'

/** The host's side of the cockpit. It has the same guards as the tools, and keeps no state. */
export function serveCockpit(ctx: Context, config: Config): void {
  const endpoints = (signal: AbortSignal): Endpoints => ({
    overview: async () => readOverview(config),
    status: async (place) => readStatus(config, place),
    preview: async (request) => checkRequest(config, request).path,
    async create(request) {
      const { root, path } = checkRequest(config, request)
      if (request.confirmedPath !== path) throw new Refusal('unconfirmed')
      return relative(root, await initWorkspace(config, request, signal))
    },
  })
  serveChannel(ctx, CHANNEL, (name, payload, signal) => {
    const endpoint = new Map(Object.entries(endpoints(signal))).get(name)
    if (!endpoint) throw new Error(`There is no endpoint "${name}".`)
    // An error reaches the page as its message alone.
    return refusing(() => endpoint(payload ?? {})).catch((error: unknown) => {
      throw error instanceof Refusal ? new Error(JSON.stringify({ ...error.said, message: error.message })) : error
    })
  })
}
