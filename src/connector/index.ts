import { randomUUID } from 'node:crypto'
import { addAbortListener } from 'node:events'
import { packagePath } from '../util/paths.ts'
import type { GatewayError } from './errors.ts'
import type { GatewayEvent } from './protocol.ts'
import { Rpc } from './rpc.ts'
import { type Prompt, type RunOptions, type RunResult, runTurn } from './run.ts'
import { type Address, openSocket } from './socket.ts'

export { GatewayError, type GatewayErrorCode } from './errors.ts'
export { type GatewayEvent, isEvent } from './protocol.ts'
export type { Prompt, RunOptions, RunResult }

export interface ConnectOptions extends Address {
  /** The workspace of new sessions, on the gateway's machine. These three default to the gateway's own. */
  cwd?: string
  provider?: string
  model?: string
  maxTokens?: number
  /** For each request. A turn is not a request, and has no limit. */
  requestTimeoutMs?: number
  /** How long the gateway may be silent, pings included, before the connection counts as dropped. */
  silenceMs?: number
}

/** One connection, and the runtime that it owns. */
export interface Gateway extends AsyncDisposable {
  /** Sends a prompt and resolves when its turn has completed. Runs on one session take turns. */
  run(prompt: Prompt, options?: RunOptions): Promise<RunResult>
  /** Takes a stored session. Unlike `run`, it rejects if there is none. */
  resumeSession(sessionId: string): Promise<void>
  request<Result = unknown>(method: string, params?: object): Promise<Result>
  /** Hears every session of this runtime, subagents included. Returns the function that stops it. */
  subscribe(listener: (event: GatewayEvent) => void): () => void
  /** Resolves with the reason when the connection has closed. */
  closed: Promise<GatewayError>
  close(): Promise<void>
}

export async function connectToGateway(options: ConnectOptions): Promise<Gateway> {
  const { cwd, provider, model, maxTokens, requestTimeoutMs = 120_000, silenceMs } = options
  const rpc = new Rpc(await openSocket(options, silenceMs), requestTimeoutMs)
  try {
    await rpc.request('initialize', { cwd, provider, model, maxTokens })
  } catch (error) {
    await rpc.close()
    throw error
  }
  const lastRuns = new Map<string, Promise<unknown>>()
  return {
    run(prompt, runOptions = {}) {
      const { sessionId = `session-${randomUUID()}` } = runOptions
      const before = lastRuns.get(sessionId)
      const result = untilOverOrAborted(before, runOptions.signal).then(() =>
        runTurn(rpc, prompt, sessionId, runOptions),
      )
      const over: Promise<unknown> = Promise.allSettled([before, result]).then(() => {
        if (lastRuns.get(sessionId) === over) lastRuns.delete(sessionId)
      })
      lastRuns.set(sessionId, over)
      return result
    },
    async resumeSession(sessionId) {
      await rpc.request('session/resume', { sessionId })
    },
    request: <Result>(method: string, params: object = {}) => rpc.request(method, params) as Promise<Result>,
    subscribe: (listener) => rpc.subscribe(listener),
    closed: rpc.closed,
    close: () => rpc.close(),
    [Symbol.asyncDispose]: () => rpc.close(),
  }
}

function untilOverOrAborted(run: Promise<unknown> | undefined, signal: AbortSignal | undefined): Promise<unknown> {
  const { promise: aborted, resolve } = Promise.withResolvers<unknown>()
  const listener = signal && addAbortListener(signal, resolve)
  return Promise.race([run, aborted]).finally(() => listener?.[Symbol.dispose]())
}

/** The `launch` option that makes the unmodified @deepseek-ai/dsh-sdk-client use a gateway. */
export function bridgeLaunch({ url, token }: Address): { command: string; args: string[]; env: NodeJS.ProcessEnv } {
  // In the environment, because arguments show in the list of processes.
  return {
    command: process.execPath,
    args: [packagePath('bin/dsh-dev'), 'bridge', url],
    env: { ...process.env, GATEWAY_TOKEN: token },
  }
}
