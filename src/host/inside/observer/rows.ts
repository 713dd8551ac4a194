import type { Context } from '@deepseek-ai/cordis'
import type { RowState } from '../../protocol/trace.ts'
import { need } from '../probe/agents.ts'
import { allFibers, missingServices, stateOf } from '../internals/fibers.ts'
import { intercept, isBuiltIn, withService } from '../internals/intercept.ts'

const held = new Set<{ kind: 'tools' | 'routes'; name: string; rowId: string | undefined; isLive(): boolean }>()

/** Notes whose each tool and route is. */
export function trackHoldings(ctx: Context): void {
  for (const [service, kind] of [
    ['tools', 'tools'],
    ['webServer', 'routes'],
  ] as const) {
    withService(ctx, service, (prototype) =>
      intercept(prototype, 'register', (run, args, { ctx: caller }) => {
        const dispose = run(...args)
        const { fiber } = caller as Context
        const one = {
          kind,
          name: args[0].name ?? args[0].path,
          rowId: fiber.entry?.options.id,
          isLive: () => kind === 'routes' || (fiber.uid !== null && stateOf(fiber) === 'active'),
        }
        held.add(one)
        // A tool's disposer is an effect of Cordis's, known by its identity.
        return kind === 'routes' ? () => (held.delete(one), dispose()) : dispose
      }),
    )
  }
}

export function describeRows(ctx: Context): RowState[] {
  for (const one of held) if (!one.isLive()) held.delete(one)
  const hooks = Object.entries(Reflect.get(ctx.root.events, '_hooks') as Record<string, { ctx: Context }[]>)
  const provided = Reflect.ownKeys(ctx.reflect.store).map((key) => Reflect.get(ctx.reflect.store, key))
  const all = Map.groupBy(
    [
      ...held,
      ...hooks.flatMap(([name, list]) =>
        list.map((hook) => ({ kind: 'listeners', name, rowId: hook.ctx.fiber.entry?.options.id })),
      ),
      ...provided.map(({ name, fiber }) => ({ kind: 'services', name, rowId: fiber.entry?.options.id })),
    ],
    ({ rowId }) => rowId,
  )
  const fibers = Map.groupBy(allFibers(ctx), ({ entry }) => entry)
  // A preset's rows are in a tree of their own.
  const entries = new Map(
    [...need(ctx, 'loader').entries(), ...fibers.keys()].flatMap((entry) =>
      entry ? [[entry.options.id, entry] as const] : [],
    ),
  )
  return [...entries].map(([id, entry]) => {
    const names = (kind: string): string[] =>
      [
        ...new Set(
          all
            .get(id)
            ?.filter((one) => one.kind === kind)
            .map(({ name }) => name),
        ),
      ].toSorted()
    return {
      id,
      packageName: entry.options.name,
      isBuiltIn: isBuiltIn(entry.options),
      state: entry.disabled ? 'disabled' : entry.fiber ? stateOf(entry.fiber) : 'importing',
      waitsFor: [...new Set(fibers.get(entry)?.flatMap(missingServices))],
      services: names('services'),
      tools: names('tools'),
      listeners: names('listeners'),
      routes: names('routes'),
    }
  })
}
