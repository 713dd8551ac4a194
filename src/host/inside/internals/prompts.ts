import type { Context } from '@deepseek-ai/cordis'
import type { PromptAssembly } from '@deepseek-ai/dsh-system-prompt'
import { attachToService, intercept } from './hooks.ts'

type PromptListener = (sessionId: string, assembly: PromptAssembly) => void

const listeners: PromptListener[] = []
let lagMs = 0

/** Calls `listener` with each prompt that has been put together for a session. */
export function onPrompt(ctx: Context, listener: PromptListener): void {
  listeners.push(listener)
  if (listeners.length > 1) return
  // The public event comes before the last listener's changes, and after the sections have read the clock.
  attachToService(ctx, 'systemPrompt.assemble', 'systemPrompt', (prototype) =>
    intercept(prototype, 'assemble', async (run, args) => {
      const assembly: PromptAssembly = await withEarlierClock(() => run(...args))
      const agent = args[0]?.agent
      if (agent) for (const one of listeners) one(agent.id, assembly)
      return assembly
    }),
  )
}

/** Sets the clock further back while prompts are put together. Never forward: a job that waits would find its time come. */
export function addPromptLag(ms: number): void {
  lagMs += ms
}

function withEarlierClock<T>(work: () => T): T {
  if (lagMs === 0) return work()
  const RealDate = Date
  const now = (): number => RealDate.now() - lagMs
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
  })
  try {
    return work()
  } finally {
    globalThis.Date = RealDate
  }
}
