import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-session'

const sessionsInTurn = new Set<string>()
let unfinishedCalls = 0

export function trackActivity(ctx: Context): void {
  ctx.on(
    'session/event',
    (session, { type }) => {
      if (type === 'turn/start') sessionsInTurn.add(session.id)
      if (type === 'turn/end') sessionsInTurn.delete(session.id)
    },
    { global: true },
  )
}

/** For work outside a turn, such as a tool call or a command. */
export function busyUntil<T>(work: Promise<T>): Promise<T> {
  unfinishedCalls++
  return work.finally(() => unfinishedCalls--)
}

/** Whether a turn, a tool call or a command is still running. */
export function isBusy(): boolean {
  return unfinishedCalls > 0 || sessionsInTurn.size > 0
}
