import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import { Server } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import threads from 'node:worker_threads'
import type { Leftover } from '../../protocol/witness.ts'
import { intercept } from '../internals/intercept.ts'
import { type Caller, pluginsCall } from './callers.ts'
import { lastingTimers } from './timers.ts'

/** Something that lasts until it is given up. */
interface Held extends Leftover {
  isLive(): boolean
}

const held: Held[] = []

export function hold(what: string, { stack }: Caller, isLive: () => boolean, isOnSession = false): void {
  held.push({ what, stack, isLive, kind: isOnSession ? 'on a session' : 'lasting' })
}

/** Notes the watchers, threads and listeners that the plugin gets from Node, and a `fetch` that it puts in its place. */
export function watchResources(): void {
  watchWorkers()
  watchGlobalFetch()
  intercept(fs.promises, 'watch', (run, args) => {
    const changes = run(...args)
    const caller = pluginsCall()
    let isOpen = true
    intercept(changes, 'return', (end, given) => ((isOpen = false), end(...given)))
    intercept(changes, 'next', (next) => next().catch((error: unknown) => ((isOpen = false), Promise.reject(error))))
    if (caller) hold('a file watcher', caller, () => isOpen && !args[1]?.signal?.aborted)
    return changes
  })
  intercept(fs, 'watch', (run, args) => {
    const watcher = run(...args)
    const caller = pluginsCall()
    let isOpen = true
    if (caller) hold('a file watcher', caller, () => isOpen)
    return watcher.once('close', () => (isOpen = false))
  })
  intercept(fs, 'watchFile', (run, args) => {
    const watcher = run(...args)
    const caller = pluginsCall()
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

function watchWorkers(): void {
  threads.Worker = new Proxy(threads.Worker, {
    construct(target, args, newTarget) {
      const worker = Reflect.construct(target, args, newTarget)
      const caller = pluginsCall()
      let isRunning = true
      intercept(worker, 'terminate', (run) => ((isRunning = false), run()))
      if (caller && !caller.isLibrary) hold('a worker thread', caller, () => isRunning && worker.threadId !== -1)
      return worker
    },
  })
}

function watchGlobalFetch(): void {
  let current = globalThis.fetch
  const seen = new WeakSet([current])
  const set = (value: typeof fetch): void => {
    const caller = typeof value === 'function' && !seen.has(value) ? pluginsCall() : undefined
    if (typeof value === 'function') seen.add(value)
    if (caller && !caller.isLibrary) hold('its own globalThis.fetch', caller, () => current === value)
    current = value
  }
  Object.defineProperty(globalThis, 'fetch', { configurable: true, enumerable: true, get: () => current, set })
}

/** A thread that has been asked to end needs a moment. */
const GRACE_MS = 500

export async function leftovers(): Promise<Leftover[]> {
  const timers: Leftover[] = await lastingTimers()
  if (held.some(({ isLive, kind }) => kind === 'lasting' && isLive())) await sleep(GRACE_MS)
  const live = [...held.filter(({ isLive }) => isLive()), ...timers]
  return live.map(({ what, stack, kind }) => ({ what, stack, kind }))
}
