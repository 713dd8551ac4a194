import type { Context, Fiber } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type { InactiveRow } from './protocol.ts'

/** Cordis's FiberState is a const enum, so it has no value to import. */
const STATES = ['waiting', 'starting', 'active', 'failed'] as const

export function stateOf(fiber: Fiber): (typeof STATES)[number] {
  return STATES[fiber.state as number] ?? 'failed'
}

export function missingServices(fiber: Fiber): string[] {
  return Object.keys(fiber.inject).filter((service) => fiber.ctx.get(service) === undefined)
}

export function inactiveRows(ctx: Context): InactiveRow[] {
  return [...(ctx.get('loader')?.entries() ?? [])].flatMap(({ fiber, disabled, options }) => {
    const state = fiber ? stateOf(fiber) : 'importing'
    if (disabled || state === 'active' || options.name.startsWith('cordis:')) return []
    return [{ id: options.id, packageName: options.name, state, missing: fiber ? missingServices(fiber) : [] }]
  })
}

/** The host adds rows of its own once the first ones have loaded, so one wait is not enough. */
export async function settle(ctx: Context): Promise<InactiveRow[]> {
  const loader = ctx.get('loader')
  do await loader?.await()
  while (loader?.getTasks().length)
  return inactiveRows(ctx)
}

export function allFibers(ctx: Context): Fiber[] {
  return [...ctx.registry.values()].flatMap((runtime) => [...runtime.fibers])
}
