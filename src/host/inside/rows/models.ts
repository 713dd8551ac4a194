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
  /** Its models' windows shrink to the server's length, whenever that is known. */
  followsServer?: boolean
  [key: string]: unknown
}

/** An entry of a server's `/v1/models`. */
export interface ListedModel {
  id: string
  aliases?: string[]
  max_model_len?: number
  context_length?: number
  meta?: { n_ctx?: number }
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
  for (const [id, provider] of Object.entries(providers))
    ours[id] = await withKey(ctx, await withServersLength(ctx, provider))

  adjustConfigs(ctx, (fiber, config) => {
    if (keepsHeadroom(fiber)) return withSmallHeadroom(config, ours)
    if (fiber.runtime?.name !== 'llm-pi-ai') return config
    const theirs = Object.entries(config?.providers ?? {}).filter(([id]) => !adopted.includes(id))
    return { ...config, providers: { ...ours, ...Object.fromEntries(theirs) } }
  })
  const loadedBefore = [...ctx.registry.values()].flatMap((runtime) => [...runtime.fibers]).filter(keepsHeadroom)
  for (const fiber of loadedBefore) void fiber.restart()

  // The second is the same event on newer hosts.
  for (const event of ['credentials/updated', 'credentials/reference-updated']) {
    ctx.on(event as 'credentials/updated', (ref) => {
      if (Object.values(providers).some((provider) => provider.keyOptional && provider.apiKeyEnv === ref)) {
        void ctx.fiber.restart()
      }
    })
  }
  const origins = Object.values(providers).flatMap(({ baseURL }) => URL.parse(baseURL ?? '')?.origin ?? [])
  ctx.effect(() => liftFetchTimeouts(origins))
  // The provider row waits for this service, so it loads after the listener above and reloads with it.
  ctx.provide('dshDevModels', true)
}

interface RowConfig {
  providers?: Record<string, Provider>
  modelPolicies?: { provider: string; model: string }[]
}

/** Lets `adjust` change the config of any row as it loads, before its schema has parsed it. */
function adjustConfigs(ctx: Context, adjust: (fiber: Fiber, config?: RowConfig) => RowConfig | undefined): void {
  const isFiber = (value: unknown): value is Fiber => value instanceof ctx.fiber.constructor
  // Cordis 4.0 passes the fiber as `this`, and only a first listener sees `!!js` evaluated.
  const upTo40 = function (this: Fiber, first: unknown, next: () => RowConfig): RowConfig | undefined {
    return isFiber(first) ? next() : adjust(this, next())
  }
  // Later it is the first argument, and a first listener would see the config parsed.
  const later = (first: unknown, next: () => RowConfig): RowConfig | undefined =>
    isFiber(first) ? adjust(first, next()) : next()
  ctx.on('internal/config', upTo40, { global: true, prepend: true })
  ctx.on('internal/config', later, { global: true })
}

/** What the compaction of newer hosts keeps free by default. */
const STOCK_HEADROOM = 65_536

function keepsHeadroom(fiber: Fiber): boolean {
  const { dict } = (fiber.runtime?.Config ?? {}) as { dict?: Record<string, unknown> }
  return Boolean(dict?.headroomTokens && dict.modelPolicies)
}

/** With more headroom than a model can spare, the host never compacts before the window overflows. */
function withSmallHeadroom(config: RowConfig | undefined, providers: Record<string, Provider>): RowConfig {
  const theirs = config?.modelPolicies ?? []
  const ours = Object.entries(providers).flatMap(([provider, { models = [] }]) =>
    models.flatMap(({ id: model, contextWindow }) => {
      const isSet = theirs.some((policy) => policy.provider === provider && policy.model === model)
      const tokens = Math.floor(contextWindow / 8)
      return tokens < STOCK_HEADROOM && !isSet ? [{ provider, model, headroomTokens: tokens, maxTokens: tokens }] : []
    }),
  )
  return { ...config, modelPolicies: [...theirs, ...ours] }
}

const ASK_EVERY_MS = 3000
/** By base URL. It outlasts this row's restarts, and a server that is away for a while. */
const lengths = new Map<string, number>()

async function withServersLength(ctx: Context, { followsServer, ...provider }: Provider): Promise<Provider> {
  const { baseURL = '', apiKeyEnv = '', models = [] } = provider
  if (!followsServer) return provider
  const fitted = (): typeof models =>
    models.map((model) => ({
      ...model,
      contextWindow: Math.min(model.contextWindow, lengths.get(baseURL) ?? Infinity),
    }))
  const ask = async (timeoutMs: number): Promise<void> => {
    const headers = { authorization: `Bearer ${process.env[apiKeyEnv] || 'none'}` }
    const listing = await fetch(`${baseURL}/models`, { headers, signal: AbortSignal.timeout(timeoutMs) })
    const served = ((await listing.json()).data as ListedModel[]).find(({ id, aliases = [] }) =>
      [id, ...aliases].includes(models[0]?.id ?? ''),
    )
    const length = served?.max_model_len ?? served?.meta?.n_ctx
    if (length) lengths.set(baseURL, length)
  }
  await ask(500).catch(() => {})
  const now = fitted()
  ctx.effect(() => {
    let timer: NodeJS.Timeout | undefined
    const askLater = (): void => {
      timer = setTimeout(async () => {
        await ask(10_000).catch(() => {})
        if (!timer) return
        if (fitted()[0]?.contextWindow === now[0]?.contextWindow) askLater()
        else void ctx.fiber.restart()
      }, ASK_EVERY_MS).unref()
    }
    askLater()
    return () => void (timer = void clearTimeout(timer))
  })
  return { ...provider, models: now }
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

/** Node 26 reads the second of these, and older ones the first. */
const DISPATCHER_KEYS = [Symbol.for('undici.globalDispatcher.1'), Symbol.for('undici.globalDispatcher.2')]

/** Node's fetch gives up on a server that is silent for 300 s, whatever timeouts the provider has. */
function liftFetchTimeouts(origins: string[]): () => void {
  // Node makes its dispatcher when fetch's classes are first used.
  void new Headers()
  const restore = DISPATCHER_KEYS.filter((key) => key in globalThis).map((key) => {
    const original = Reflect.get(globalThis, key) as Dispatcher
    const patient = original.compose((dispatch) => (options, handler) => {
      const limits = origins.includes(String(options.origin)) ? { headersTimeout: 0, bodyTimeout: 0 } : {}
      return dispatch({ ...options, ...limits }, handler)
    })
    Reflect.set(globalThis, key, patient)
    return () => Reflect.set(globalThis, key, original)
  })
  return () => restore.forEach((putBack) => putBack())
}
