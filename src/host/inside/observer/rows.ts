import type { Context } from '@deepseek-ai/cordis'
import type { Entry } from '@deepseek-ai/cordis-plugin-loader'
import type { RowState } from '../../protocol/trace.ts'
import { allFibers, isBuiltIn, missingServices, providedServices, stateOf } from '../internals/fibers.ts'
import { currentListeners } from '../internals/listeners.ts'
import { type Registration, onRegistration } from '../internals/registrations.ts'
import { need } from '../probe/agents.ts'

const registrations = new Set<Registration>()

/** Notes whose each tool and route is. */
export function trackRegistrations(ctx: Context): void {
  onRegistration(ctx, (registration) => {
    if (/^(tool|route)$/.test(registration.kind) && registration.method === 'register') registrations.add(registration)
  })
}

export function describeRows(ctx: Context): RowState[] {
  for (const one of registrations) if (!one.isLive()) registrations.delete(one)
  const owned = [
    ...[...registrations].map(({ kind, name, caller }) => ({ kind, name, fiber: caller.fiber })),
    ...currentListeners().map(({ event, caller }) => ({ kind: 'listener', name: event, fiber: caller.fiber })),
    ...providedServices(ctx).map(({ name, fiber }) => ({ kind: 'service', name, fiber })),
  ]
  const ownedByRow = Map.groupBy(owned, ({ fiber }) => fiber.entry?.options.id)
  const fibers = Map.groupBy(allFibers(ctx), ({ entry }) => entry)
  // A preset's rows are in a tree of their own.
  const entries = [...need(ctx, 'loader').entries(), ...fibers.keys()].filter((entry) => entry !== undefined)
  const byId = new Map(entries.map((entry) => [entry.options.id, entry]))
  return [...byId].map(([id, entry]) => {
    const namesOf = (kind: string): string[] => {
      const ofKind = ownedByRow.get(id)?.filter((one) => one.kind === kind)
      return [...new Set(ofKind?.map(({ name }) => name))].toSorted()
    }
    return {
      id,
      packageName: entry.options.name,
      isBuiltIn: isBuiltIn(entry.options),
      state: stateOfRow(entry),
      waitsFor: [...new Set(fibers.get(entry)?.flatMap(missingServices))],
      services: namesOf('service'),
      tools: namesOf('tool'),
      listeners: namesOf('listener'),
      routes: namesOf('route'),
    }
  })
}

function stateOfRow({ disabled, fiber }: Entry): RowState['state'] {
  if (disabled) return 'disabled'
  return fiber ? stateOf(fiber) : 'importing'
}
