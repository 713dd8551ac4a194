import { syncBuiltinESMExports } from 'node:module'
import timers from 'node:timers'
import timerPromises from 'node:timers/promises'
import { attach, intercept } from '../hooks.ts'
import type { Caller, CallerOf } from './callers.ts'

export interface Timer {
  caller: Caller
  repeats: boolean
  isLive(): boolean
  /** Whether it keeps the process alive. */
  hasRef(): boolean
}

/** Tells `listener` of each timer that the plugin gets from Node. Each runs at its own time, and never sooner. */
export function onTimer(callerOf: CallerOf, listener: (timer: Timer) => void): void {
  const followSleep = (sleep: Promise<unknown>, caller: Caller, repeats: boolean): Promise<unknown> => {
    let isLive = true
    listener({ caller, repeats, isLive: () => isLive, hasRef: () => true })
    return sleep.finally(() => {
      isLive = false
    })
  }
  attach('node.timers', () => {
    requireDestroyedFlag()
    for (const holder of [globalThis, timers]) {
      for (const name of ['setInterval', 'setTimeout']) {
        intercept(holder, name, (run, args) => {
          const timer = run(...args)
          const caller = callerOf()
          const repeats = name === 'setInterval'
          if (caller) listener({ caller, repeats, isLive: () => !timer._destroyed, hasRef: () => timer.hasRef() })
          return timer
        })
      }
    }
    intercept(timerPromises, 'setTimeout', (run, args) => {
      const sleep = run(...args)
      const caller = callerOf()
      return caller ? followSleep(sleep, caller, false) : sleep
    })
    intercept(timerPromises, 'setInterval', (run, args) => {
      const ticks = run(...args)
      const caller = callerOf()
      if (caller) intercept(ticks, 'next', (next) => followSleep(next(), caller, true))
      return ticks
    })
    syncBuiltinESMExports()
  })
}

function requireDestroyedFlag(): void {
  const timer = setTimeout(() => {})
  clearTimeout(timer)
  if (Reflect.get(timer, '_destroyed') !== true) throw new Error('a timer does not show that it has been cleared')
}
