import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-commands'
import type * as Llm from '@deepseek-ai/dsh-llm'
import type { Session, SessionId } from '@deepseek-ai/dsh-session'
import type { CommandOutcome, EndedTurn, SessionEvent, TurnRequest } from '../../protocol/probe.ts'
import { importFromHost, need, presetScope, sharedAgent } from './agents.ts'
import { withoutPage } from './approvals.ts'
import { onPrompt } from '../internals/prompts.ts'
import { filledSections } from '../observer/sections.ts'

/** Newer hosts have the method in place of the property. */
function eventsOf(session: Session & { snapshotEvents?(): Session['events'] }): Session['events'] {
  return session.snapshotEvents?.() ?? session.events
}

/** Runs one prompt through the agent loop, and returns the events that it added to the session. */
export async function runTurn(ctx: Context, { prompt, cwd, sessionId, ticket }: TurnRequest): Promise<SessionEvent[]> {
  const { createUserMessage } = await importFromHost<typeof Llm>(ctx, '@deepseek-ai/dsh-llm')
  const agent =
    need(ctx, 'agents').get(sessionId as SessionId) ??
    (await sharedAgent(ctx, need(ctx, 'agentPresets').defaultId, cwd))
  await agent.whenIdle()
  const first = agent.session.seq
  agent.followup(createUserMessage({ content: [{ type: 'text', text: prompt }], source: { kind: 'user' } }))
  await withoutPage(agent, ticket, true, () => agent.whenIdle())
  return eventsOf(agent.session).filter((event) => event.seq >= first) as SessionEvent[]
}

/** A fixture looks only at the last few, and a host that runs for days must not keep them all. */
const MOST_KEPT = 200
const ended: ({ session: Session; seq: number } | undefined)[] = []
const endedInSubagents: { session: Session; seq: number }[] = []
const prompts = new Map<string, Record<string, string>>()

export function trackTurns(ctx: Context): void {
  ctx.on(
    'session/event',
    (session, { type, seq }) => {
      if (type !== 'turn/end') return
      if (session.header.origin === 'subagent') {
        endedInSubagents.push({ session, seq })
        if (endedInSubagents.length > MOST_KEPT) endedInSubagents.shift()
      } else {
        ended.push({ session, seq })
        // Turns are asked for by their index, so an old one leaves a hole.
        if (ended.length > MOST_KEPT) ended[ended.length - MOST_KEPT - 1] = undefined
      }
    },
    { global: true },
  )
  ctx.on('agent/disposed', ({ agent }) => void prompts.delete(agent.id), { global: true })
  onPrompt(ctx, (sessionId, assembly) => prompts.set(sessionId, filledSections(assembly)))
}

function turnUpTo({ session, seq: end }: { session: Session; seq: number }): EndedTurn {
  const upToEnd = eventsOf(session).filter(({ seq }) => seq <= end)
  const events = upToEnd.slice(upToEnd.findLastIndex(({ type }) => type === 'turn/start')) as SessionEvent[]
  return { sessionId: session.id, events }
}

/** The turn that ended `index`th on this host, counted over all sessions but those of subagents. */
export function endedTurn(index: number): EndedTurn | undefined {
  const found = ended[index]
  return found && turnUpTo(found)
}

export function subagentTurns(): EndedTurn[] {
  return endedInSubagents.map(turnUpTo)
}

export function lastPrompt(sessionId: string): Record<string, string> {
  return prompts.get(sessionId) ?? {}
}

function agentOf(ctx: Context, sessionId: string): Agent {
  const agent = need(ctx, 'agents').get(sessionId as SessionId)
  if (!agent) throw new Error(`The session ${sessionId} is not open.`)
  return agent
}

export function sessionEvents(ctx: Context, sessionId: string): SessionEvent[] {
  return [...eventsOf(agentOf(ctx, sessionId).session)] as SessionEvent[]
}

export async function runCommand(
  ctx: Context,
  sessionId: string,
  line: string,
  ticket: string,
): Promise<CommandOutcome> {
  const agent = agentOf(ctx, sessionId)
  const commands = need(ctx, 'commands')
  const run = async (): Promise<CommandOutcome> => {
    const done = await commands.execute(agent, line, [], new AbortController().signal)
    // It may have started a turn.
    await agent.whenIdle()
    return done
      ? { isError: done.result.kind === 'error', text: done.result.text ?? '' }
      : { known: commands.list(agent).map(({ name }) => name) }
  }
  return withoutPage(agent, ticket, true, run)
}

export async function commandNames(ctx: Context): Promise<string[]> {
  const { scope, dispose } = await presetScope(ctx, need(ctx, 'agentPresets').defaultId)
  const names = need(ctx, 'commands')
    .list(scope as Agent)
    .map(({ name }) => name)
  await dispose()
  return names
}
