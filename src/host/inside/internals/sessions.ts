import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { rootOf } from './fibers.ts'
import { attach, attachToService, intercept, tryIntercept } from './hooks.ts'

/** Calls `listener` with the type of each event that is added to a session, while the caller is on the stack. */
export function onAppend(ctx: Context, listener: (eventType: string) => void): void {
  const patch = (session: object): void => {
    stop()
    attach('session.append', () =>
      intercept(Object.getPrototypeOf(session), 'append', (run, args) => {
        // Newer hosts also take a list of events.
        const events: unknown[][] = Array.isArray(args[0]) ? args[0] : [args]
        for (const [type] of events) listener(String(type))
        return run(...args)
      }),
    )
  }
  const stop = rootOf(ctx).on('session/created', patch, { global: true, prepend: true })
}

export interface ApprovalRequest {
  agent: Agent
  toolName: string
  reason?: string
}

/** The approval service refuses to ask outside a turn. `answer` is asked first, and returns nothing to pass it on. */
export function answerApprovalsFirst(
  ctx: Context,
  answer: (request: ApprovalRequest) => Promise<string> | undefined,
): void {
  attachToService(ctx, 'approval.request', 'approval', (prototype) =>
    intercept(prototype, 'request', (run, args) => answer(args[0]) ?? run(...args)),
  )
}

/** `check` is called before each question to the user, and may throw to refuse it. */
export function beforeQuestions(ctx: Context, check: (agent: Agent | undefined) => void): void {
  const around = async (run: (...args: unknown[]) => unknown, args: { agent?: Agent }[]): Promise<unknown> => {
    check(args[0]?.agent)
    return run(...args)
  }
  attachToService(ctx, 'userQuestions.ask', 'userQuestions', (prototype) => {
    intercept(prototype, 'ask', around)
    // Only newer hosts have it.
    tryIntercept(prototype, 'askTimed', around)
  })
}
