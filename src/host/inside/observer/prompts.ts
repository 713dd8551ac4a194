import type { PromptAssembly } from '@deepseek-ai/dsh-system-prompt'
import type { Assembly } from '../../protocol/witness.ts'
import { intercept } from '../internals/intercept.ts'
import { filledSections } from './sections.ts'

const assemblies: Assembly[] = []
let shiftMs = 0

export function takeAssemblies(): Assembly[] {
  return assemblies.splice(0)
}

export function shiftClock(): void {
  shiftMs = 3 * 60_000
}

/** Notes each prompt that is put together for a session. */
export function watchPrompts(service: object, lagMs: number): void {
  intercept(service, 'assemble', async (run, args) => {
    const assembly: PromptAssembly = await earlierBy(lagMs + shiftMs, () => run(...args))
    if (args[0]?.agent) {
      assemblies.push({
        sections: filledSections(assembly),
        tools: Object.fromEntries(assembly.tools.map((tool) => [tool.name, JSON.stringify(tool)])),
      })
    }
    return assembly
  })
}

/** The clock only ever goes back, so that nothing which waits for a time of day finds it reached. */
function earlierBy<T>(ms: number, work: () => T): T {
  const Real = Date
  const now = (): number => Real.now() - ms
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
