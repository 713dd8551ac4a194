import { format } from 'node:util'
import type { Context, Message } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'
import { rootOf } from '../internals/fibers.ts'
import { emit } from './stream.ts'

const EVERY_LEVEL = 3

/** Passes on all that is logged, beginning with what was logged before the probe had loaded. */
export function observeLogs(ctx: Context): void {
  const forward = ({ type, args, fiber }: Message): void => {
    const row = fiber?.deref()?.entry?.options
    // %C is Cordis's placeholder for a coloured string.
    const parts = args.map((arg, at) => (at === 0 && typeof arg === 'string' ? arg.replaceAll('%C', '%s') : arg))
    emit({ type: 'log', line: { level: type, packageName: row?.name, rowId: row?.id, text: format(...parts) } })
  }
  ctx.logger.buffer.forEach(forward)
  // On the root, so that errors while unloading still come through.
  rootOf(ctx).logger.exporter({ levels: { default: EVERY_LEVEL }, export: forward })
}
