import type { PromptAssembly } from '@deepseek-ai/dsh-system-prompt'
import type { Assembly } from '../../protocol/witness.ts'
import { intercept } from '../intercept.ts'
import { filledSections } from '../sections.ts'
import { fireIntervals } from './timers.ts'

const assemblies: Assembly[] = []
let isShifted = false

export function takeAssemblies(): Assembly[] {
  return assemblies.splice(0)
}

export function shiftClock(): void {
  isShifted = true
  // A text may be kept up to date by a timer.
  inAnotherMinute(() => fireIntervals(5 * 60_000))
}

/** Notes each prompt that is put together for a session. */
export function watchPrompts(service: object): void {
  intercept(service, 'assemble', async (run, args) => {
    const assembly: PromptAssembly = await (isShifted ? inAnotherMinute(() => run(...args)) : run(...args))
    if (args[0]?.agent) {
      assemblies.push({
        sections: filledSections(assembly),
        tools: Object.fromEntries(assembly.tools.map((tool) => [tool.name, JSON.stringify(tool)])),
      })
    }
    return assembly
  })
}

/** Within the same hour: a prompt that changes by the hour or the day costs little. */
function inAnotherMinute<T>(work: () => T): T {
  const Real = Date
  const shift = new Real().getMinutes() % 15 < 7 ? 180_000 : -180_000
  const now = (): number => Real.now() + shift
  globalThis.Date = new Proxy(Real, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
  })
  try {
    return work()
  } finally {
    globalThis.Date = Real
  }
}
