// What a session's turns did under `dev`, as far as a test of them has to know.
import { summarizeTurn } from '../../connector/turn.ts'
import type { ToolRun } from '../../host/protocol/trace.ts'
import type { Trace, TracedTurn } from '../server/trace.ts'
import type { Choice, SendOptions } from '../../testing/conversation.ts'
import { badInput } from '../../util/errors.ts'

/** A turn, and those before it in its session. */
export function turnsUpTo(trace: Trace, last: TracedTurn): TracedTurn[] {
  const turns = trace.turns.filter(({ sessionId, number }) => sessionId === last.sessionId && number <= last.number)
  if (turns.some(({ events }) => summarizeTurn(events).failure))
    throw badInput('TURN_UNFINISHED', 'Only turns that have ended well can be saved.', 'Try it in a new session.')
  return turns
}

export function runsOf(turns: TracedTurn[]): ToolRun[] {
  return turns.flatMap(({ runs }) => runs)
}

/** The user's answers in a turn: one word if they were all the same. */
export function approvalsOf({ events }: TracedTurn): SendOptions['approvals'] {
  const ofType = (type: string): TracedTurn['events'] => events.filter((event) => event.type === type)
  const choices = ofType('approval/asked').map((asked): Choice => {
    const decided = ofType('approval/decided').find(({ data }) => data.id === asked.data.id)
    return decided?.data.outcome === 'allowed-once' ? 'allow' : 'reject'
  })
  return new Set(choices).size > 1 ? choices : choices[0]
}
