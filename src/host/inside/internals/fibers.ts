import type { Context, Fiber } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type { InactiveRow } from '../../protocol/probe.ts'

/** Cordis's FiberState is a const enum, so it has no value to import. */
const STATES = ['waiting', 'starting', 'active', 'failed'] as const

/** From DSH 0.2.3 on it is under a symbol, and to read `ctx.root` throws. */
export function rootOf(ctx: Context): Context {
  return Reflect.get(ctx, Symbol.for('cordis.root')) ?? ctx.root
}

export function stateOf(fiber: Fiber): (typeof STATES)[number] {
  return STATES[fiber.state as number] ?? 'failed'
}

export function missingServices(fiber: Fiber): string[] {
  return Object.keys(fiber.inject).filter((service) => fiber.ctx.get(service) === undefined)
}

/** What a fiber waits for, and what it could have meant. */
export function needsOf(fiber: Fiber): Pick<InactiveRow, 'missing' | 'provided'> {
  const missing = missingServices(fiber)
  return { missing, provided: missing.length > 0 ? Object.keys(fiber.ctx.reflect.props) : [] }
}

export function inactiveRows(ctx: Context): InactiveRow[] {
  return [...(ctx.get('loader')?.entries() ?? [])].flatMap(({ fiber, disabled, options }) => {
    const state = fiber ? stateOf(fiber) : 'importing'
    if (disabled || state === 'active' || options.name.startsWith('cordis:')) return []
    return [{ id: options.id, packageName: options.name, state, ...(fiber ? needsOf(fiber) : { missing: [] }) }]
  })
}

/** The host adds rows of its own once the first ones have loaded, so one wait is not enough. */
export async function settle(ctx: Context): Promise<InactiveRow[]> {
  const loader = ctx.get('loader')
  do await loader?.await()
  while (loader?.getTasks().length)
  const entries = [...(loader?.entries() ?? [])]
  return Promise.all(
    inactiveRows(ctx).map(async (row) => {
      const entry = entries.find(({ options, disabled }) => options.id === row.id && !disabled)
      // Newer loaders only log an import that fails. Asking again gives its error.
      const attempt = async (): Promise<unknown> =>
        entry?.fiber ? entry.fiber.await() : entry?.parent.tree.import(row.packageName)
      const error = await attempt().then(() => undefined, stackOf)
      return error === undefined ? row : { ...row, state: 'failed' as const, error }
    }),
  )
}

export function stackOf(error: unknown): string {
  const isLoadersWrapper = error instanceof Error && error.message.startsWith('failed to ') && error.cause !== undefined
  if (isLoadersWrapper) return stackOf(error.cause)
  const isOfListeners = error instanceof AggregateError && error.message.startsWith('one or more listeners')
  if (isOfListeners) return stackOf(error.errors[0])
  return error instanceof Error ? (error.stack ?? error.message) : String(error)
}

export function allFibers(ctx: Context): Fiber[] {
  return [...ctx.registry.values()].flatMap((runtime) => [...runtime.fibers])
}

export function isActive(fiber: Fiber): boolean {
  return fiber.uid !== null && stateOf(fiber) === 'active'
}

/** Whether a context is the root's own, which no unload ends. */
export function isRoot(ctx: Context): boolean {
  return ctx.fiber.uid === 0
}

/** The fields in which a fiber keeps its config: as it was given, and as its schema has parsed it. */
export function configFields(fiber: Fiber): { given: string; parsed: string } {
  return 'effectiveConfig' in fiber
    ? { given: 'config', parsed: '_effectiveConfig' }
    : { given: '_config', parsed: 'config' }
}

/** A fiber that has not started has only the config that it was given. */
export function configOf(fiber: Fiber): Fiber['config'] {
  return parsedConfig(fiber) ?? Reflect.get(fiber, configFields(fiber).given)
}

export function parsedConfig(fiber: Fiber): Fiber['config'] {
  return Reflect.get(fiber, 'effectiveConfig' in fiber ? 'effectiveConfig' : 'config')
}

export function providedServices(ctx: Context): { name: string; fiber: Fiber }[] {
  return Reflect.ownKeys(ctx.reflect.store).map((key) => {
    // Newer hosts keep the provider's context in place of its fiber.
    const { name, fiber, ctx: provider } = Reflect.get(ctx.reflect.store, key)
    return { name, fiber: fiber ?? provider.fiber }
  })
}

/** Whether a row is one of the host's own, or one of dsh-dev's. */
export function isBuiltIn(row: { id: string; name: string } | undefined): boolean {
  return (
    !row ||
    /^(@deepseek-ai\/|cordis:)/.test(row.name) ||
    /^dsh-dev-(probe|link|models|page-script|sessions)$/.test(row.id)
  )
}
