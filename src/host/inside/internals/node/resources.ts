import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { Server } from 'node:net'
import threads from 'node:worker_threads'
import { attach, intercept } from '../hooks.ts'
import type { Caller, CallerOf } from './callers.ts'

/** Something that lasts until it is given up. */
export interface Resource {
  what: string
  caller: Caller
  isLive(): boolean
}

/** Notes a resource, if the call under way is the plugin's. */
type Note = (what: string, isLive: () => boolean) => void

/** Tells `listener` of the watchers, threads and listeners that the plugin gets from Node, and of a `fetch` of its own. */
export function onResource(callerOf: CallerOf, listener: (resource: Resource) => void): void {
  const note: Note = (what, isLive) => {
    const caller = callerOf()
    if (caller) listener({ what, caller, isLive })
  }
  // A library may keep one of these for all who use it.
  const noteUnlessLibrary: Note = (what, isLive) => {
    const caller = callerOf()
    if (caller && !caller.isLibrary) listener({ what, caller, isLive })
  }
  attach('node.resources', () => {
    patchWatchers(note)
    patchEmitters(noteUnlessLibrary)
    patchWorkers(noteUnlessLibrary)
    patchFetch(noteUnlessLibrary)
    syncBuiltinESMExports()
  })
}

function patchWatchers(note: Note): void {
  intercept(fs.promises, 'watch', (run, args) => {
    const changes = run(...args)
    let isOpen = true
    intercept(changes, 'return', (end, given) => {
      isOpen = false
      return end(...given)
    })
    intercept(changes, 'next', (next) =>
      next().catch((error: unknown) => {
        isOpen = false
        throw error
      }),
    )
    note('a file watcher', () => isOpen && !args[1]?.signal?.aborted)
    return changes
  })
  intercept(fs, 'watch', (run, args) => {
    const watcher = run(...args)
    let isOpen = true
    note('a file watcher', () => isOpen)
    return watcher.once('close', () => {
      isOpen = false
    })
  })
  intercept(fs, 'watchFile', (run, args) => {
    const watcher = run(...args)
    note('a file watcher', () => watcher.listeners('change').includes(args.at(-1)))
    return watcher
  })
}

function patchEmitters(note: Note): void {
  for (const name of ['on', 'addListener', 'prependListener']) {
    intercept(EventEmitter.prototype, name, (run, args, emitter) => {
      const [event, listener] = args
      const isLasting = (): boolean => emitter === process || (emitter instanceof Server && emitter.listening)
      if (isLasting()) {
        const what = `a listener for "${String(event)}" on the ${emitter === process ? 'process' : 'server'}`
        note(what, () => isLasting() && emitter.rawListeners(event).includes(listener))
      }
      return run(...args)
    })
  }
}

function patchWorkers(note: Note): void {
  threads.Worker = new Proxy(threads.Worker, {
    construct(target, args, newTarget) {
      const worker = Reflect.construct(target, args, newTarget)
      let isRunning = true
      intercept(worker, 'terminate', (run) => {
        isRunning = false
        return run()
      })
      note('a worker thread', () => isRunning && worker.threadId !== -1)
      return worker
    },
  })
}

function patchFetch(note: Note): void {
  let current = globalThis.fetch
  const seen = new WeakSet([current])
  const set = (value: typeof fetch): void => {
    if (typeof value === 'function' && !seen.has(value)) {
      seen.add(value)
      note('its own globalThis.fetch', () => current === value)
    }
    current = value
  }
  Object.defineProperty(globalThis, 'fetch', { configurable: true, enumerable: true, get: () => current, set })
}
