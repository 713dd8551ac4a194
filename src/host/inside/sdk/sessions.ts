import { Console } from 'node:console'
import { statSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import type { AgentHandle } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import { importFromHost, need } from '../probe/agents.ts'
import { rootOf, settle } from '../internals/fibers.ts'
import { stopHost } from '../probe/stop.ts'
import { type Transport, flushBeforeTelling } from './durability.ts'
import { Ownership } from './ownership.ts'

export const name = 'dsh-dev-sessions'

export interface Config {
  /** The stock server's module. */
  server: string
  locks: string
}

type Params = Record<string, unknown>
type Handle = (method: string, params: Params) => Promise<unknown>

/** The stock server, as far as this plugin reaches into it. */
interface Server {
  transport: Transport
  sessions: Map<string, { handle: AgentHandle }>
  handleRequest: Handle
}

const CLOUD_PROVIDERS = ['deepseek-official', 'deepseek-account']
const LONGEST_ID = 200
const OWN_METHODS = ['session/prompt', 'session/resume', 'session/cancel']

/** Stands in front of the stock server's methods, to add what it lacks and to refuse what would do harm. */
export async function apply(ctx: Context, config: Config): Promise<void> {
  const ownership = new Ownership(config.locks)
  const { HarnessSdkJsonRpcServer } = await importFromHost<{ HarnessSdkJsonRpcServer: { prototype: Server } }>(
    ctx,
    config.server,
  )
  const stock = HarnessSdkJsonRpcServer.prototype.handleRequest
  let front: Handle | undefined
  HarnessSdkJsonRpcServer.prototype.handleRequest = function (this: Server, method, params = {}) {
    front ??= frontOf(rootOf(ctx), this, stock.bind(this), ownership)
    return front(method, params)
  }
  ctx.on('session/created', (session) => void ownership.tryTake(session.id))

  // stdout is the protocol's: a plugin's console.log must not end up in it.
  globalThis.console = new Console(process.stderr) as typeof console
  process.once('SIGTERM', () => ownership.beginStopping())
  // The stock server would outlive its caller.
  process.stdin.once('end', stopHost)
  for (const stream of [process.stdout, process.stderr]) stream.on('error', stopHost)
  ctx.provide('dshDevSessions', true)
}

function frontOf(ctx: Context, server: Server, stock: Handle, ownership: Ownership): Handle {
  let agentOptions: Params | undefined
  const opening = new Map<string, Promise<boolean>>()
  flushBeforeTelling(ctx, server.transport)

  const initialize = async (params: Params): Promise<unknown> => {
    await settle(ctx)
    const defaults = need(ctx, 'agentDefaultModel').currentSelection()
    const { cwd = process.cwd(), provider = defaults.provider, model = defaults.model, maxTokens } = params
    const providers = need(ctx, 'llm')
      .listProviders()
      .map(({ id }) => id)
      .filter((id) => !CLOUD_PROVIDERS.includes(id))
    if (!providers.includes(provider as string)) {
      throw new Error(
        `UNKNOWN_PROVIDER: "${provider}" is not offered here. The providers are: ${providers.join(', ')}.`,
      )
    }
    if (typeof cwd !== 'string' || !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`BAD_CWD: ${cwd} is not a folder on the gateway's machine. Its default is ${process.cwd()}.`)
    }
    const result = await stock('initialize', { ...params, cwd, provider, model })
    agentOptions = { provider, model, ...(maxTokens === undefined ? {} : { maxTokens }) }
    return result
  }

  const resume = async (sessionId: string): Promise<void> => {
    try {
      await stock('session/resume', { sessionId })
    } catch (error) {
      if (!/unknown .*method/.test((error as Error).message)) throw error
      const handle = await need(ctx, 'agents').resume({
        resumeSessionId: sessionId as SessionId,
        agentOptions: agentOptions ?? {},
      })
      server.sessions.set(sessionId, { handle })
    }
  }

  /** Takes the session, and loads it if it is stored. Says whether it exists. */
  const load = async (sessionId: string): Promise<boolean> => {
    await ownership.take(sessionId)
    try {
      await resume(sessionId)
      return true
    } catch (error) {
      if (/session ".*" not found/s.test((error as Error).message)) return false
      ownership.release(sessionId)
      throw error
    }
  }

  const open = (sessionId: string): Promise<boolean> => {
    const known = opening.get(sessionId) ?? load(sessionId)
    opening.set(sessionId, known)
    known.catch(() => opening.delete(sessionId))
    return known
  }

  let initializing: Promise<unknown> | undefined
  const handle: Handle = async (method, params) => {
    if (method === 'initialize') return (initializing = initialize(params))
    if (!OWN_METHODS.includes(method) && params.sessionId === undefined) return stock(method, params)
    // A caller may send its first prompt without waiting for the reply to initialize.
    await initializing?.catch(() => {})
    if (!agentOptions) throw new Error(`NOT_INITIALIZED: send initialize before ${method}.`)
    const { sessionId } = params
    if (typeof sessionId !== 'string' || sessionId === '' || sessionId.length > LONGEST_ID) {
      throw new Error(`BAD_SESSION_ID: sessionId must be text of 1 to ${LONGEST_ID} characters.`)
    }
    if (method === 'session/cancel') {
      const agent = ctx.get('agents')?.get(sessionId as SessionId)
      const wasRunning = agent?.status === 'running'
      agent?.cancel({ kind: 'user' })
      return { sessionId, cancelled: wasRunning }
    }
    if (method === 'session/prompt' && !(Array.isArray(params.contentBlocks) && params.contentBlocks.length > 0))
      throw new Error('BAD_PROMPT: contentBlocks must be a list with something in it.')
    if (method !== 'session/resume') {
      // Whatever names a session resumes it: the official client has no other way to.
      await open(sessionId)
      return stock(method, params)
    }
    if ((await open(sessionId)) || ctx.get('agents')?.get(sessionId as SessionId)) return { sessionId }
    opening.delete(sessionId)
    ownership.release(sessionId)
    throw new Error(`SESSION_NOT_FOUND: there is no session "${sessionId}".`)
  }
  return (method, params) =>
    handle(method, params).catch((error: Error) => {
      // Newer hosts have a lock of their own, which also sees a dsh that is not one of the gateway's.
      if (error.name !== 'SessionAlreadyOwnedError') throw error
      throw new Error(`SESSION_BUSY: the session "${params.sessionId}" is open in another DSH. Close it there first.`)
    })
}
