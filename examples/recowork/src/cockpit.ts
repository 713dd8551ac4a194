import type { Context } from '@deepseek-ai/cordis'
import { serveChannel } from 'dsh-dev-platform/kit'
import { CHANNEL, type Endpoints } from './api.ts'
import type { Config } from './index.ts'
import { checkRequest, initWorkspace } from './init.ts'
import { readOverview, readStatus } from './status.ts'

/** The host's side of the cockpit. It has the same guards as the tools, and keeps no state. */
export function serveCockpit(ctx: Context, config: Config): void {
  const endpoints = (signal: AbortSignal): Endpoints => ({
    overview: async () => readOverview(config),
    status: async (place) => readStatus(config, place),
    preview: async (request) => checkRequest(config, request).path,
    async create(request) {
      if (request.confirmedPath !== checkRequest(config, request).path)
        throw new Error('The new workspace has not been confirmed.')
      return initWorkspace(config, request, signal)
    },
  })
  serveChannel(ctx, CHANNEL, (name, payload, signal) => {
    const endpoint = new Map(Object.entries(endpoints(signal))).get(name)
    if (!endpoint) throw new Error(`There is no endpoint "${name}".`)
    return endpoint(payload ?? {})
  })
}
