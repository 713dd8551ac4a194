import type { Context } from '@deepseek-ai/cordis'
import type { InactiveRow, UnknownKey } from '../../protocol/probe.ts'
import { need } from './agents.ts'
import { allFibers, needsOf, stateOf } from '../internals/fibers.ts'

/** What the rows have started with `ctx.plugin` or `ctx.inject` and is not active. DSH never looks at these. */
export function inactiveParts(ctx: Context, rowIds: string[]): InactiveRow[] {
  return allFibers(ctx).flatMap((fiber) => {
    const row = fiber.entry?.options
    const state = stateOf(fiber)
    if (!row || !rowIds.includes(row.id) || state === 'active' || fiber.uid === null) return []
    return [
      {
        id: row.id,
        packageName: row.name,
        state,
        ...needsOf(fiber),
        isNested: fiber.entry?.fiber?.uid !== fiber.uid,
      },
    ]
  })
}

interface Schema {
  type?: string
  dict?: Record<string, Schema>
}

/** Config keys that a row's schema does not have. Schemastery lets them through without a word. */
export function unknownConfigKeys(ctx: Context, rowIds: string[]): UnknownKey[] {
  const walk = (rowId: string, schema: Schema | undefined, value: unknown, path: string): UnknownKey[] => {
    if (schema?.type !== 'object' || typeof value !== 'object' || value === null || '__jsExpr' in value) return []
    const { dict = {} } = schema
    return Object.entries(value).flatMap(([key, inner]) => {
      return Object.hasOwn(dict, key)
        ? walk(rowId, dict[key], inner, `${path}${key}.`)
        : [{ rowId, key: path + key, known: Object.keys(dict) }]
    })
  }
  return [...need(ctx, 'loader').entries()]
    .filter((row) => rowIds.includes(row.options.id))
    .flatMap(({ options, fiber }) => walk(options.id, fiber?.runtime?.Config as Schema | undefined, options.config, ''))
}

interface Handle {
  type: string
  is_active: boolean
  localEndpoint?: { port: number } | null
  remoteEndpoint?: object | null
}

/** The ports that this process listens on, whether or not they keep it alive. */
export function listeningPorts(): number[] {
  const { libuv } = process.report.getReport() as { libuv: Handle[] }
  return libuv.flatMap(({ type, is_active, localEndpoint, remoteEndpoint }) => {
    return (type === 'tcp' || type === 'udp') && is_active && localEndpoint && !remoteEndpoint
      ? [localEndpoint.port]
      : []
  })
}
