import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import { Server } from 'node:net'
import timers from 'node:timers'
import timerPromises from 'node:timers/promises'
import type { Act, Leftover } from '../../protocol/witness.ts'
import { intercept } from '../intercept.ts'
import { type Caller, pluginsCall } from './callers.ts'

/** Something that lasts until it is given up. */
interface Held extends Leftover {
  isLive(): boolean
}

interface Pending extends Act {
  isLive(): boolean
  fire(): void
}

const held: Held[] = []
let pending: Pending[] = []

export function hold(what: string, { stack }: Caller, isLive: () => boolean, isOnSession = false): void {
  held.push({ what, stack, isLive, isOnSession })
}

/** Notes the timers, watchers and listeners that the plugin gets from Node. */
export function watchResources(): void {
  for (const holder of [globalThis, timers]) {
    for (const name of ['setInterval', 'setTimeout']) {
      intercept(holder, name, (run, args) => {
        const [timer, caller] = [run(...args), pluginsCall()]
        // A library's own housekeeping is shared by all who use it, and is not the plugin's to stop.
        const isLive = (): boolean => !timer._destroyed && (!caller?.isLibrary || timer.hasRef())
        if (caller && name === 'setInterval') hold('a timer', caller, isLive)
        else if (caller)
          pending.push({
            what: 'a timer',
            ...caller,
            isLive,
            fire: () => (clearTimeout(timer), args[0](...args.slice(2))),
          })
        return timer
      })
    }
  }
  intercept(timerPromises, 'setTimeout', (run, args) => {
    const [sleeping, caller] = [run(...args), pluginsCall()]
    if (!caller) return sleeping
    let isLive = true
    const early = Promise.withResolvers()
    pending.push({ what: 'a timer', ...caller, isLive: () => isLive, fire: () => early.resolve(args[1]) })
    return Promise.race([sleeping, early.promise]).finally(() => (isLive = false))
  })
  intercept(fs, 'watch', (run, args) => {
    const [watcher, caller] = [run(...args), pluginsCall()]
    let isOpen = true
    if (caller) hold('a file watcher', caller, () => isOpen)
    return watcher.once('close', () => (isOpen = false))
  })
  intercept(fs, 'watchFile', (run, args) => {
    const [watcher, caller] = [run(...args), pluginsCall()]
    if (caller) hold('a file watcher', caller, () => watcher.listeners('change').includes(args.at(-1)))
    return watcher
  })
  for (const name of ['on', 'addListener', 'prependListener']) {
    intercept(EventEmitter.prototype, name, (run, args, emitter) => {
      const [event, listener] = args
      const caller = emitter === process || (emitter instanceof Server && emitter.listening) ? pluginsCall() : undefined
      const isLive = (): boolean =>
        (emitter === process || emitter.listening) && emitter.rawListeners(event).includes(listener)
      if (caller && !caller.isLibrary)
        hold(`a listener for "${String(event)}" on the ${emitter === process ? 'process' : 'server'}`, caller, isLive)
      return run(...args)
    })
  }
}

const AFTERMATH_MS = 150

export async function leftovers(): Promise<Leftover[]> {
  // A timeout that only runs out does no harm. One that sets itself again is an interval.
  const due = pending.filter(({ isLive }) => isLive())
  pending = []
  const thrown = due.flatMap(({ fire, stack }) => {
    try {
      fire()
      return []
    } catch (error) {
      return { what: `a timer that then throws "${String(error)}"`, stack }
    }
  })
  await timerPromises.setTimeout(due.length > 0 ? AFTERMATH_MS : 0)
  const siteOf = ({ stack }: Act): string | undefined =>
    stack
      .split('\n')
      .find((line) => /:\d+\)?$/.test(line) && !line.includes('/in-host/'))
      ?.match(/[^ (]+$/)?.[0]
  const again = due.filter((timer) => pending.some((next) => siteOf(next) === siteOf(timer)))
  const live: Leftover[] = [...held.filter(({ isLive }) => isLive()), ...again, ...thrown]
  return live.map(({ what, stack, isOnSession = false }) => ({ what, stack, isOnSession }))
}
