import type { ListenerState } from '../../protocol/audit.ts'
import type { Listener } from '../internals/listeners.ts'

/** Stands for a value or an error that next() has not given. */
const NOTHING = Symbol('nothing')

/** Wraps a listener so that `report` hears, as it runs, how it passes a step on. */
export function reportingState(listener: Listener, report: (state: ListenerState) => void): Listener {
  return function (...args) {
    const next = args.at(-1)
    let hasCalledNext = false
    let valueOfNext: unknown = NOTHING
    let errorOfNext: unknown = NOTHING

    if (typeof next === 'function') {
      args[args.length - 1] = (...given: unknown[]) => {
        hasCalledNext = true
        report({})
        return following(
          () => next(...given),
          (value) => (valueOfNext = value),
          (error) => (errorOfNext = error),
        )
      }
      report({ lapse: 'has not returned' })
    }

    const onValue = (value: unknown): void => {
      const hasChanged = hasCalledNext && value !== valueOfNext
      if (typeof next !== 'function') report({})
      else if (value === undefined && valueOfNext !== undefined) report({ lapse: 'returned nothing', hasChanged })
      else report({ lapse: hasCalledNext ? undefined : 'did not call next()', hasChanged })
    }
    const onError = (error: unknown): void => report({ lapse: error === errorOfNext ? undefined : 'threw' })
    return following(() => listener.apply(this, args), onValue, onError)
  }
}

/** Runs `work`, and shows its outcome to the callbacks without changing it, whether it comes at once or later. */
export function following(
  work: () => unknown,
  onValue: (value: unknown) => void,
  onError: (error: unknown) => void,
): unknown {
  const passValue = (value: unknown): unknown => {
    onValue(value)
    return value
  }
  const passError = (error: unknown): never => {
    onError(error)
    throw error
  }
  let result: unknown
  try {
    result = work()
  } catch (error) {
    return passError(error)
  }
  // A new promise, so that a rejection which nobody handles is still that.
  return result instanceof Promise ? result.then(passValue, passError) : passValue(result)
}
