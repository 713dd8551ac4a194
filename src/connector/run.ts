import { GatewayError } from './errors.ts'
import type { GatewayEvent } from './protocol.ts'
import type { Rpc } from './rpc.ts'
import { summarizeTurn } from './turn.ts'

export type Prompt = string | { type: string; [field: string]: unknown }[]

export interface RunOptions {
  /** A stored session goes on with its history. By default a new one starts. */
  sessionId?: string
  /** Cancels the turn. The session stays usable. */
  signal?: AbortSignal
  onNotification?: (event: GatewayEvent) => void
}

export interface RunResult {
  sessionId: string
  /** Never empty. */
  finalResponse: string
  events: GatewayEvent[]
}

/** How long to wait for a cancelled turn to end. After that, the run rejects anyway. */
const CANCEL_MS = 10_000

export async function runTurn(
  rpc: Rpc,
  prompt: Prompt,
  sessionId: string,
  { signal, onNotification }: RunOptions,
): Promise<RunResult> {
  const aborted = (): GatewayError => new GatewayError('ABORTED', 'The run was aborted.', { cause: signal?.reason })
  const events: GatewayEvent[] = []
  const { promise: ended, resolve, reject } = Promise.withResolvers<void>()
  ended.catch(() => {})
  let messageId: string | undefined
  let timer: NodeJS.Timeout | undefined

  // Events come before the prompt's own reply, and an earlier turn's "idle" may be among them.
  const startOfRun = (): number => {
    return events.findIndex(
      ({ type, data }) =>
        type === 'agent/inbox/spliced' &&
        (data.inserted as { id: string }[] | undefined)?.some(({ id }) => id === messageId),
    )
  }
  const isIdle = ({ type, data }: GatewayEvent): boolean => type === 'session/status' && data.status === 'idle'
  const endIfOver = (): void => {
    if (startOfRun() >= 0 && events.slice(startOfRun()).some(isIdle)) resolve()
  }
  const cancel = (): void => {
    rpc.request('session/cancel', { sessionId }).catch(reject)
    timer = setTimeout(() => reject(aborted()), CANCEL_MS)
  }
  const unsubscribe = rpc.subscribe((event) => {
    if (event.sessionId !== sessionId) return
    events.push(event)
    try {
      onNotification?.(event)
    } catch (error) {
      reject(error)
    }
    if (isIdle(event)) endIfOver()
  }, reject)

  try {
    if (signal?.aborted) throw aborted()
    const contentBlocks = typeof prompt === 'string' ? [{ type: 'text', text: prompt }] : prompt
    const accepted = (await rpc.request('session/prompt', { sessionId, contentBlocks })) as { messageId: string }
    messageId = accepted.messageId
    endIfOver()
    if (signal?.aborted) cancel()
    signal?.addEventListener('abort', cancel)
    await ended

    const own = events.slice(startOfRun())
    const { reply, failure } = summarizeTurn(own)
    if (failure && signal?.aborted) throw aborted()
    if (failure) throw new GatewayError('TURN_FAILED', `The turn did not complete: ${failure.message}`)
    if (!reply.trim()) throw new GatewayError('EMPTY_RESPONSE', 'The turn completed with no text.')
    return { sessionId, finalResponse: reply, events: own }
  } catch (error) {
    throw error instanceof GatewayError ? Object.assign(error, { sessionId, events }) : error
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', cancel)
    unsubscribe()
  }
}
