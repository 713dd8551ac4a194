import type { Context } from '@deepseek-ai/cordis'
import { isBuiltIn, stackOf } from '../internals/fibers.ts'
import { wrapListeners } from '../internals/listeners.ts'
import { wrapTools } from '../internals/registrations.ts'
import { following } from './listener-states.ts'
import { emit } from './stream.ts'

/** An error passes through each listener around the one that threw it. */
const reported = new WeakSet<object>()

/** DSH keeps only the message of what a tool or a listener throws. This passes on the stack. */
export function observeThrows(ctx: Context): void {
  wrapTools(ctx, (run, toolName, caller) => reportingThrow(`the tool ${toolName}`, caller.fiber.entry?.options.id, run))
  wrapListeners(ctx, (listener, { event, caller }) => {
    const row = caller.fiber.entry?.options
    if (isBuiltIn(row)) return listener
    return function (...args) {
      return reportingThrow(`the listener for ${event}`, row?.id, () => listener.apply(this, args))
    }
  })
}

function reportingThrow(where: string, rowId: string | undefined, work: () => unknown): unknown {
  const onError = (error: unknown): void => {
    // A stop, or arguments that the schema refuses, is no fault of the code.
    const isExpected = /^(AbortError|ToolArgsError)$/.test((error as Error | undefined)?.name ?? '')
    if (isExpected || reported.has(Object(error))) return
    reported.add(Object(error))
    emit({ type: 'thrown', thrown: { where, rowId, stack: stackOf(error) } })
  }
  return following(work, () => {}, onError)
}
