// Every patch of DSH, Cordis or Node is made through this file, so that none can fail unseen.
import type { Context } from '@deepseek-ai/cordis'
import { rootOf } from './fibers.ts'
import type { HookName, MissingHook } from '../../protocol/hooks.ts'

// oxlint-disable-next-line typescript/no-explicit-any -- it wraps any function of Node's or the host's
type Any = any
type Around = (run: (...args: Any[]) => Any, args: Any[], self: Any) => unknown

/** Why each hook is not in place. */
const missing = new Map<HookName, string>()
/** The hooks that wait for a service, with its name. */
const waiting = new Map<HookName, string>()

/** Puts `around` in front of a method, and keeps all else about it. Returns whether that could be done. */
export function tryIntercept(holder: object, name: string, around: Around): boolean {
  const original = Reflect.get(holder, name)
  if (typeof original !== 'function') return false
  const apply: ProxyHandler<() => unknown>['apply'] = (target, self, args) =>
    around((...given) => Reflect.apply(target, self, given), args, self)
  return Reflect.set(holder, name, new Proxy(original, { apply }))
}

/** The same, for use inside `attach`: it throws if the method is not there or cannot be replaced. */
export function intercept(holder: object, name: string, around: Around): void {
  if (!tryIntercept(holder, name, around)) throw new Error(`there is no method "${name}" that can be replaced`)
}

/** Puts a hook in place. If `patch` throws, the host goes on, and the hook is reported as missing. */
export function attach(hook: HookName, patch: () => void): void {
  waiting.delete(hook)
  try {
    patch()
  } catch (error) {
    missing.set(hook, error instanceof Error ? error.message : String(error))
  }
}

/** For a hook that every boot goes through: it counts as missing until the returned function has been called. */
export function missingUntilUsed(hook: HookName): () => void {
  missing.set(hook, 'the host has not gone through it')
  return () => void missing.delete(hook)
}

/** Puts a hook on the prototype of a service, before any row has used that service. */
export function attachToService(ctx: Context, hook: HookName, name: string, patch: (prototype: object) => void): void {
  const patched = new WeakSet<object>()
  const offer = (service: object | undefined): void => {
    const prototype = service && Object.getPrototypeOf(Reflect.get(service, Symbol.for('cordis.original')) ?? service)
    if (!prototype || patched.has(prototype)) return
    patched.add(prototype)
    attach(hook, () => patch(prototype))
  }
  waiting.set(hook, name)
  offer(rootOf(ctx).get(name))
  const onService = (provided: string, service: object): void => {
    if (provided === name) offer(service)
  }
  rootOf(ctx).on('internal/service', onService, { global: true })
}

/** A hook on a service that this profile does not have is not missed. */
export function missingHooks(ctx: Context): MissingHook[] {
  const failed = [...missing].map(([name, reason]) => ({ name, reason }))
  const unannounced = [...waiting]
    .filter(([, service]) => rootOf(ctx).get(service))
    .map(([name, service]) => ({ name, reason: `the host did not announce its ${service} service` }))
  return [...failed, ...unannounced]
}
