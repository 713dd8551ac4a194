import type { Context } from '@deepseek-ai/cordis'
import { rootOf } from './fibers.ts'
import { attach, intercept } from './hooks.ts'

export type Listener = (this: unknown, ...args: unknown[]) => unknown

export interface AddedListener {
  event: string
  caller: Context
  isLive(): boolean
}

type Wrapper = (listener: Listener, added: AddedListener) => Listener

interface TableEntry {
  ctx: Context
  callback: Listener
}

const wrappers: Wrapper[] = []
/** Gives Cordis's own list of the listeners for an event. */
const tables = new Map<string, () => TableEntry[]>()

/** Each listener that is added from now on is replaced by what `wrap` returns. The first wrapper is the innermost. */
export function wrapListeners(ctx: Context, wrap: Wrapper): void {
  wrappers.push(wrap)
  if (wrappers.length > 1) return
  attach('events.register', () =>
    intercept(rootOf(ctx).events.constructor.prototype, 'register', (run, [label, place, given, options], events) => {
      const event = /"(.*)"/.exec(label)?.[1] ?? label
      // Newer hosts pass the event's name in place of its list, and drop a list that is empty.
      const table = (): TableEntry[] => (Array.isArray(place) ? place : (events._hooks[place] ?? []))
      tables.set(event, table)
      let listener: Listener = given
      const isLive = (): boolean => table().some((entry) => entry.callback === listener)
      for (const wrapper of wrappers) listener = wrapper(listener, { event, caller: events.ctx, isLive })
      return run(label, place, listener, options)
    }),
  )
}

export function currentListeners(): { event: string; caller: Context }[] {
  return [...tables].flatMap(([event, table]) => table().map(({ ctx }) => ({ event, caller: ctx })))
}
