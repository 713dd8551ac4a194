import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { apply } from '../../src/host/inside/rows/models.ts'
import { listen, sendJson } from '../../src/util/http.ts'

class Fiber {
  constructor(runtime) {
    this.runtime = runtime
  }
}

/** Gives what a row of that runtime would be configured with. */
async function configuredBy(config) {
  const listeners = []
  const ctx = {
    fiber: new Fiber(),
    registry: new Map(),
    credentials: { resolve: async () => undefined },
    on: (event, listener) => event === 'internal/config' && listeners.push(listener),
    effect: (start) => onTestFinished(start()),
    provide() {},
  }
  await apply(ctx, config)
  return (runtime, own) => listeners.reduce((so, listener) => listener(new Fiber(runtime), () => so), own)
}

test("our providers yield to the user's own unless adopted; windows and headroom follow the server", async () => {
  const listing = { data: [{ id: 'other', aliases: ['m'], meta: { n_ctx: 16_000 } }] }
  await using server = await listen(createServer((_, response) => sendJson(response, 200, listing)))
  const local = { baseURL: `http://127.0.0.1:${server.port}`, models: [{ id: 'm', contextWindow: 32_768 }] }
  const configOf = await configuredBy({
    providers: { local: { ...local, apiKeyEnv: 'K', keyOptional: true, followsServer: true }, plan: {} },
    adopted: ['local'],
  })

  expect(configOf({ name: 'llm-pi-ai' }, { providers: { local: 'theirs', plan: 'theirs' } }).providers).toEqual({
    local: { ...local, models: [{ id: 'm', contextWindow: 16_000 }], headers: { Authorization: 'Bearer none' } },
    plan: 'theirs',
  })
  const compaction = { Config: { dict: { headroomTokens: {}, modelPolicies: {} } } }
  const theirs = { modelPolicies: [{ provider: 'local', model: 'm' }] }
  expect(configOf(compaction).modelPolicies).toMatchObject([{ model: 'm', headroomTokens: 2000 }])
  expect([configOf(compaction, theirs), configOf({ name: 'another' }, theirs)]).toEqual([theirs, theirs])
})
