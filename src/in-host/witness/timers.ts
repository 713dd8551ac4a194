import timers from 'node:timers'
import timerPromises from 'node:timers/promises'
import type { Act } from '../../protocol/witness.ts'
import { intercept } from '../intercept.ts'
import { type Caller, pluginsCall } from './callers.ts'

interface Timer extends Act {
  isLive(): boolean
  /** Runs it now, as if its time had come. */
  fire(): unknown
}

const intervals: (Timer & { ms: number })[] = []
let timeouts: Timer[] = []

/** Notes the timers that the plugin gets from Node. */
export function watchTimers(): void {
  for (const holder of [globalThis, timers]) {
    for (const name of ['setInterval', 'setTimeout']) {
      intercept(holder, name, (run, [callback, ...rest]) => {
        const [timer, caller] = [run(callback, ...rest), pluginsCall()]
        if (!caller) return timer
        // A library's own housekeeping is shared by all who use it, and is not the plugin's to stop.
        const isLive = (): boolean => !timer._destroyed && (!caller.isLibrary || timer.hasRef())
        const [own, call] = [{ what: 'a timer', ...caller, isLive }, () => callback.apply(timer, rest.slice(1))]
        if (name === 'setInterval') intervals.push({ ...own, ms: rest[0], fire: call })
        else timeouts.push({ ...own, fire: () => (clearTimeout(timer), call()) })
        return timer
      })
    }
  }
  intercept(timerPromises, 'setTimeout', (run, args) => {
    const [sleeping, caller] = [run(...args), pluginsCall()]
    return caller ? wakeable(sleeping, args[1], caller) : sleeping
  })
  intercept(timerPromises, 'setInterval', (run, args) => {
    const [ticks, caller] = [run(...args), pluginsCall()]
    if (caller) intercept(ticks, 'next', (next) => wakeable(next(), { done: false, value: args[1] }, caller))
    return ticks
  })
}

function wakeable(sleeping: Promise<unknown>, value: unknown, caller: Caller): Promise<unknown> {
  let isLive = true
  const early = Promise.withResolvers()
  timeouts.push({ what: 'a timer', ...caller, isLive: () => isLive, fire: () => early.resolve(value) })
  return Promise.race([sleeping, early.promise]).finally(() => (isLive = false))
}

/** Runs each interval that would come within `ms`. */
export function fireIntervals(ms: number): void {
  for (const { fire } of intervals.filter((one) => one.ms <= ms && one.isLive())) attempt(fire)
}

function attempt(fire: () => unknown): Promise<string | undefined> {
  return (async () => void (await fire()))().catch(String)
}

const AFTERMATH_MS = 150
/** For what a timer then waits for, such as a request. */
const WORK_MS = 1500
/** A retry gives up before this, and a poll does not. */
const MOST_ROUNDS = 11
const LONGEST_MS = 5000

/** A timer that only runs out, or stops itself when it next runs, does no harm. So each is run, to see if it goes on. */
export async function lastingTimers(): Promise<Act[]> {
  const isLive = (timer: Timer): boolean => timer.isLive()
  const thrown: Act[] = []
  const runs: Promise<void>[] = []
  const run = async ({ fire, stack }: Timer): Promise<void> => {
    const error = await attempt(fire)
    if (error) thrown.push({ what: `a timer that then throws "${error}"`, stack })
  }
  const untilRun = (): Promise<unknown> =>
    Promise.race([Promise.all(runs), timerPromises.setTimeout(WORK_MS, undefined, { ref: false })])
  let due = [...timeouts, ...intervals].filter(isLive)
  for (let round = 1, began = performance.now(); due.length > 0; round++) {
    timeouts = []
    runs.push(...due.map(run))
    await timerPromises.setTimeout(AFTERMATH_MS)
    const isLast = round === MOST_ROUNDS || performance.now() - began > LONGEST_MS
    if (isLast || !timeouts.some(isLive)) await untilRun()
    due = timeouts.filter(isLive)
    if (isLast) break
  }
  return [...intervals.filter(isLive), ...due, ...thrown]
}
