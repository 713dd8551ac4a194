import type { Context } from '@deepseek-ai/cordis'
import type { SessionId } from '@deepseek-ai/dsh-session'
import { need } from '../probe/agents.ts'
import { stopHost } from '../probe/stop.ts'

export interface Transport {
  notify(method: string, params?: Notice): void
}

interface Notice {
  sessionId?: string
  status?: string
  event?: { type: string }
}

/** Holds back the news that a turn is over, and all that follows it, until the turn is on disk. */
export function flushBeforeTelling(ctx: Context, transport: Transport): void {
  const notify = transport.notify.bind(transport)
  let queue = Promise.resolve()
  let waiting = 0
  transport.notify = (method, params) => {
    const isEnd = params?.event?.type === 'turn/end' || params?.status === 'idle'
    if (!isEnd && waiting === 0) return notify(method, params)
    const sessions = need(ctx, 'sessions')
    const session = isEnd ? sessions.get(params?.sessionId as SessionId) : undefined
    waiting++
    queue = queue
      .then(async () => {
        if (session) await sessions.flush(session)
        waiting--
        notify(method, params)
      })
      .catch((error: unknown) => {
        // The caller sees a dropped connection, which is the truth: the reply was not kept.
        console.error(`A session could not be saved: ${String(error)}`)
        stopHost()
        return new Promise<void>(() => {})
      })
  }
}
