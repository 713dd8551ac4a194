import timers from 'node:timers'
import timerPromises from 'node:timers/promises'
import type { Leftover } from '../../protocol/witness.ts'
import { intercept } from '../internals/intercept.ts'
import { type Caller, pluginsCall } from './callers.ts'

interface Timer {
  stack: string
  repeats: boolean
  setAt: number
  isLive(): boolean
  isOwn(): boolean
}

const seen: Timer[] = []

function note({ stack }: Caller, repeats: boolean, isLive: () => boolean, isOwn = (): boolean => true): void {
  seen.push({ stack, repeats, setAt: performance.now(), isLive, isOwn })
}

/** Notes the timers that the plugin gets from Node. Each runs at its own time, and never sooner. */
export function watchTimers(): void {
  for (const holder of [globalThis, timers]) {
    for (const name of ['setInterval', 'setTimeout']) {
      intercept(holder, name, (run, args) => {
        const timer = run(...args)
        const caller = pluginsCall()
        if (!caller) return timer
        // A library's own housekeeping is shared by all who use it, and is not the plugin's to stop.
        const isOwn = (): boolean => !caller.isLibrary || timer.hasRef()
        note(caller, name === 'setInterval', () => !timer._destroyed && isOwn(), isOwn)
        return timer
      })
    }
  }
  intercept(timerPromises, 'setTimeout', (run, args) => {
    const sleeping = run(...args)
    const caller = pluginsCall()
    return caller ? noteSleep(sleeping, caller, false) : sleeping
  })
  intercept(timerPromises, 'setInterval', (run, args) => {
    const ticks = run(...args)
    const caller = pluginsCall()
    if (caller) intercept(ticks, 'next', (next) => noteSleep(next(), caller, true))
    return ticks
  })
}

function noteSleep(sleeping: Promise<unknown>, caller: Caller, repeats: boolean): Promise<unknown> {
  let isLive = true
  note(caller, repeats, () => isLive)
  return sleeping.finally(() => {
    isLive = false
  })
}

/** How long the plugin has to wind down, and then how long it is watched. */
const WAIT_MS = 1000

/**
 * An interval that is still set has lasted, and so has code that goes on setting timeouts. Of a timeout that only
 * waits, nobody can say whether it will set another.
 */
export async function lastingTimers(): Promise<Leftover[]> {
  const unloadedAt = performance.now()
  const isAny = seen.some((timer) => timer.isLive() || (timer.isOwn() && timer.setAt > unloadedAt - 2 * WAIT_MS))
  if (!isAny) return []
  await timerPromises.setTimeout(2 * WAIT_MS)
  return seen.flatMap(({ stack, repeats, setAt, isLive, isOwn }) => {
    const hasLasted = (repeats && isLive()) || (isOwn() && setAt > unloadedAt + WAIT_MS)
    return hasLasted || isLive() ? { what: 'a timer', stack, kind: hasLasted ? 'lasting' : 'waiting' } : []
  })
}
