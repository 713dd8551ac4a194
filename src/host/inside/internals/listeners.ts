import type { Context } from '@deepseek-ai/cordis'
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
/** Cordis's own lists of listeners, by event. */
const tables = new Map<string, TableEntry[]>()

/** Each listener that is added from now on is replaced by what `wrap` returns. The first wrapper is the innermost. */
export function wrapListeners(ctx: Context, wrap: Wrapper): void {
  wrappers.push(wrap)
  if (wrappers.length > 1) return
  attach('events.register', () =>
    intercept(ctx.root.events.constructor.prototype, 'register', (run, [label, table, given, options], events) => {
      const event = /"(.*)"/.exec(label)?.[1] ?? label
      tables.set(event, table)
      let listener: Listener = given
      const isLive = (): boolean => table.some((entry: TableEntry) => entry.callback === listener)
      for (const wrapper of wrappers) listener = wrapper(listener, { event, caller: events.ctx, isLive })
      return run(label, table, listener, options)
    }),
  )
}

export function currentListeners(): { event: string; caller: Context }[] {
  return [...tables].flatMap(([event, table]) => table.map(({ ctx }) => ({ event, caller: ctx })))
}
