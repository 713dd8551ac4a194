import type { Context } from '@deepseek-ai/cordis'
import type * as Llm from '@deepseek-ai/dsh-llm'
import type { Session, SessionId } from '@deepseek-ai/dsh-session'
import type { SessionEvent, TurnRequest } from '../protocol/probe.ts'
import { importFromHost, need, sharedAgent } from './agents.ts'

/** Newer hosts have the method in place of the property. */
function eventsOf(session: Session & { snapshotEvents?(): Session['events'] }): Session['events'] {
  return session.snapshotEvents?.() ?? session.events
}

/** Runs one prompt through the agent loop, and returns the events that it added to the session. */
export async function runTurn(ctx: Context, { prompt, cwd, sessionId }: TurnRequest): Promise<SessionEvent[]> {
  const { createUserMessage } = await importFromHost<typeof Llm>(ctx, '@deepseek-ai/dsh-llm')
  const agent =
    need(ctx, 'agents').get(sessionId as SessionId) ??
    (await sharedAgent(ctx, need(ctx, 'agentPresets').defaultId, cwd))
  await agent.whenIdle()
  const first = agent.session.seq
  agent.followup(createUserMessage({ content: [{ type: 'text', text: prompt }], source: { kind: 'user' } }))
  await agent.whenIdle()
  return eventsOf(agent.session).filter((event) => event.seq >= first) as SessionEvent[]
}

/** The events of the turn that ended `index`th, counted over all sessions but those of subagents. */
export function endedTurn(ctx: Context, index: number): SessionEvent[] | undefined {
  const sessions = need(ctx, 'sessions')
    .list()
    .filter((session) => session.header.origin !== 'subagent')
  const ends = sessions
    .map(eventsOf)
    .flatMap((events) => events.filter(({ type }) => type === 'turn/end').map((end) => ({ end, events })))
  const found = ends.toSorted((a, b) => a.end.time - b.end.time)[index]
  const upToEnd = found?.events.filter(({ seq }) => seq <= found.end.seq)
  return upToEnd?.slice(upToEnd.findLastIndex(({ type }) => type === 'turn/start')) as SessionEvent[] | undefined
}
