// Copied into profiles: it may import only Node's own modules.
import type { Context, Fiber } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type { CredentialRef } from '@deepseek-ai/dsh-credentials'

export interface Provider {
  apiKeyEnv?: string
  baseURL?: string
  models?: { id: string; contextWindow: number }[]
  /** The server may need no key. DSH insists on one, so a placeholder is sent until the user sets it. */
  keyOptional?: boolean
  [key: string]: unknown
}

export interface Config {
  providers?: Record<string, Provider>
  /** Providers that win over the user's own of the same name. */
  adopted?: string[]
}

export const name = 'dsh-dev-models'
export const inject = ['credentials']

/**
 * Adds providers to the host's provider row as it loads. A patch row could only replace that row's whole
 * config, and with it the providers that the user has there, or adds later.
 */
export async function apply(ctx: Context, { providers = {}, adopted = [] }: Config = {}): Promise<void> {
  const ours: Record<string, Provider> = {}
  for (const [id, provider] of Object.entries(providers)) ours[id] = await withKey(ctx, provider)

  ctx.on(
    'internal/config',
    function (this: Fiber, _config: unknown, next: () => Config | undefined) {
      const config = next()
      if (this.runtime?.name !== 'llm-pi-ai') return config
      const theirs = Object.entries(config?.providers ?? {}).filter(([id]) => !adopted.includes(id))
      return { ...config, providers: { ...ours, ...Object.fromEntries(theirs) } }
    },
    { global: true, prepend: true },
  )
  ctx.on('credentials/updated', (ref) => {
    if (Object.values(providers).some((provider) => provider.keyOptional && provider.apiKeyEnv === ref)) {
      void ctx.fiber.restart()
    }
  })
  const origins = Object.values(providers).flatMap(({ baseURL }) => URL.parse(baseURL ?? '')?.origin ?? [])
  ctx.effect(() => liftFetchTimeouts(origins))
  // The provider row waits for this service, so it loads after the listener above and reloads with it.
  ctx.provide('dshDevModels', true)
}

async function withKey(ctx: Context, { keyOptional, ...provider }: Provider): Promise<Provider> {
  if (!keyOptional || (await ctx.credentials.resolve(provider.apiKeyEnv as CredentialRef))) return provider
  const { apiKeyEnv: _unset, ...keyless } = provider
  return { ...keyless, headers: { Authorization: 'Bearer none' } }
}

interface Dispatcher {
  compose(interceptor: (dispatch: Dispatch) => Dispatch): Dispatcher
}

type Dispatch = (options: { origin: unknown }, handler: unknown) => unknown

/** Node's fetch gives up on a server that is silent for 300 s, whatever timeouts the provider has. */
function liftFetchTimeouts(origins: string[]): () => void {
  // Node makes its dispatcher when fetch's classes are first used.
  void new Headers()
  const key = Symbol.for('undici.globalDispatcher.1')
  const original = Reflect.get(globalThis, key) as Dispatcher
  const patient = original.compose((dispatch) => (options, handler) => {
    const limits = origins.includes(String(options.origin)) ? { headersTimeout: 0, bodyTimeout: 0 } : {}
    return dispatch({ ...options, ...limits }, handler)
  })
  Reflect.set(globalThis, key, patient)
  return () => void Reflect.set(globalThis, key, original)
}
