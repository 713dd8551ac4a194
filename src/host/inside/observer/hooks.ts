import type { Context } from '@deepseek-ai/cordis'
import type { Hook, Testimony } from '../../protocol/witness.ts'
import { intercept } from '../internals/intercept.ts'
import { pluginsCall } from './callers.ts'
import { hold } from './resources.ts'

type Listener = (this: unknown, ...args: unknown[]) => unknown

/** Notes the plugin's listeners: how each passes a step on, and whether it outlasts the plugin. */
export function watchHooks(ctx: Context, { hooks }: Testimony): void {
  const table = Reflect.get(ctx.root.events, '_hooks') as Record<string, object[] | undefined>
  intercept(ctx.root.events.constructor.prototype, 'on', (run, args, events) => {
    const [name, listener, options] = args
    const caller = typeof name === 'string' && !name.startsWith('internal/') ? pluginsCall() : undefined
    if (!caller) return run(...args)
    const hook: Hook = { what: name, stack: caller.stack, hasRun: false }
    hooks.push(hook)
    const before = new Set(table[name])
    const dispose = run(name, observed(listener, hook), options)
    const added = table[name]?.find((entry) => !before.has(entry))
    hold(
      `a listener for ${name}`,
      caller,
      () => Boolean(added && table[name]?.includes(added)),
      events.ctx.fiber.uid !== 0,
    )
    return dispose
  })
}

function observed(listener: Listener, hook: Hook): Listener {
  return function (...args) {
    const next = args.at(-1)
    let hasPassedOn = false
    let [inner, innerError]: unknown[] = [hook, hook]
    const noting = <T>(result: T, note: (value: unknown) => void, onError = threw): unknown => {
      if (!(result instanceof Promise)) return (note(result), result)
      // A new promise, so that a rejection which nobody handles is still that.
      return result.then((value) => (note(value), value), onError)
    }
    const threw = (error: unknown): never => {
      if (error !== innerError) hook.lapse = 'threw'
      throw error
    }
    if (typeof next === 'function') {
      args[args.length - 1] = (...given: unknown[]) => {
        hasPassedOn = true
        hook.lapse = undefined
        const passOn = (error: unknown): never => {
          throw (innerError = error)
        }
        try {
          return noting(next(...given), (value) => (inner = value), passOn)
        } catch (error) {
          return passOn(error)
        }
      }
      hook.lapse = 'has not returned'
    }
    hook.hasRun = true
    try {
      return noting(listener.apply(this, args), (value) => {
        hook.hasChanged = hasPassedOn && value !== inner
        if (typeof next === 'function')
          hook.lapse =
            value === undefined && inner !== undefined
              ? 'returned nothing'
              : hasPassedOn
                ? undefined
                : 'did not call next()'
      })
    } catch (error) {
      return threw(error)
    }
  }
}
