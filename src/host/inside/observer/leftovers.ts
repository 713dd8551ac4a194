import { setTimeout as sleep } from 'node:timers/promises'
import type { Leftover } from '../../protocol/audit.ts'
import type { CallerOf } from '../internals/node/callers.ts'
import { type Resource, onResource } from '../internals/node/resources.ts'
import { type Timer, onTimer } from '../internals/node/timers.ts'

/** How long the plugin has to wind down, and then how long it is watched. */
const WAIT_MS = 1000
/** A thread that has been asked to end needs a moment. */
const GRACE_MS = 500

const held: (Resource & Pick<Leftover, 'kind'>)[] = []
const timers: (Timer & { setAt: number })[] = []

export function hold(resource: Resource, kind: Leftover['kind']): void {
  held.push({ ...resource, kind })
}

export function trackNodeResources(callerOf: CallerOf): void {
  onTimer(callerOf, (timer) => timers.push({ ...timer, setAt: performance.now() }))
  onResource(callerOf, (resource) => hold(resource, 'lasting'))
}

/** Call once the plugin is unloaded. */
export async function leftovers(): Promise<Leftover[]> {
  const ofTimers = await leftTimers()
  if (held.some(({ isLive, kind }) => kind === 'lasting' && isLive())) await sleep(GRACE_MS)
  const live = held.filter(({ isLive }) => isLive())
  return [...live.map(({ what, caller, kind }) => ({ what, stack: caller.stack, kind })), ...ofTimers]
}

/** A library's own housekeeping is shared by all who use it, and is not the plugin's to stop. */
function isOwn({ caller, hasRef }: Timer): boolean {
  return !caller.isLibrary || hasRef()
}

/**
 * An interval that is still set has lasted, and so has code that goes on setting timeouts. Of a timeout that only
 * waits, nobody can say whether it will set another.
 */
async function leftTimers(): Promise<Leftover[]> {
  const unloadedAt = performance.now()
  if (!timers.some((timer) => isOwn(timer) && (timer.isLive() || timer.setAt > unloadedAt - 2 * WAIT_MS))) return []
  await sleep(2 * WAIT_MS)
  return timers.filter(isOwn).flatMap(({ caller, repeats, setAt, isLive }): Leftover[] => {
    const hasLasted = (repeats && isLive()) || setAt > unloadedAt + WAIT_MS
    if (!hasLasted && !isLive()) return []
    return [{ what: 'a timer', stack: caller.stack, kind: hasLasted ? 'lasting' : 'waiting' }]
  })
}
