import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-tools'
import { rootOf } from '../internals/fibers.ts'
import { NOT_ALLOWED, type ToolRun } from '../../protocol/trace.ts'

/** From now on each of these calls may run once, and no other at all, whatever the host's policy says. */
export function allowOnly(ctx: Context, runs: ToolRun[]): void {
  const left = [...runs]
  rootOf(ctx).on(
    'tools/execute',
    (call, next) => {
      const at = left.findIndex(({ tool, args }) => tool === call.name && isDeepStrictEqual(args, call.arguments))
      if (at < 0) throw new Error(NOT_ALLOWED)
      left.splice(at, 1)
      return next()
    },
    { global: true, prepend: true },
  )
}
