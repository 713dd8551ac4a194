import { AsyncLocalStorage } from 'node:async_hooks'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { Remote } from '../../protocol/channel.ts'
import type { ProbeEvents } from '../../protocol/probe.ts'
import { intercept, withService } from '../internals/intercept.ts'

interface Errand {
  ticket: string
  isInTurn: boolean
  agent: Agent
}

const errands = new Set<Errand>()
/** Calls share an agent, and may overlap: one's approval must not pass for another's. */
const current = new AsyncLocalStorage<Errand>()

/** Runs work of an agent that no page is showing. What it asks of the user goes to dsh-dev, under `ticket`. */
export async function onErrand<T>(
  agent: Agent,
  ticket: string | undefined,
  isInTurn: boolean,
  work: () => Promise<T>,
): Promise<T> {
  if (!ticket) return work()
  const errand = { ticket, isInTurn, agent }
  errands.add(errand)
  try {
    return await current.run(errand, work)
  } finally {
    errands.delete(errand)
  }
}

export function answerForUser(ctx: Context, events: Remote<ProbeEvents>): void {
  const errandOf = (agent: Agent | undefined): Errand | undefined => {
    const its = [...errands].filter(
      ({ agent: { id } }) => agent && (id === agent.id || id === agent.session.header.parentSession),
    )
    return its.find((errand) => errand === current.getStore()) ?? its.at(-1)
  }
  const ask = async (
    { ticket }: Errand,
    { toolName, reason = '' }: { toolName: string; reason?: string },
  ): Promise<'allowed-once' | 'rejected'> =>
    (await events.approve(ticket, { tool: toolName, reason })) ? 'allowed-once' : 'rejected'
  ctx.on(
    'approval/request',
    (request, next) => {
      const errand = errandOf(request.agent)
      return errand ? ask(errand, request) : next()
    },
    { global: true, prepend: true },
  )
  // The service refuses to ask outside a turn.
  withService(ctx, 'approval', (approval) =>
    intercept(approval, 'request', (run, args) => {
      const errand = errandOf(args[0].agent)
      return errand && !errand.isInTurn ? ask(errand, args[0]) : run(...args)
    }),
  )
  withService(ctx, 'userQuestions', (questions) => {
    for (const method of ['ask', 'askTimed']) {
      intercept(questions, method, async (run, args) => {
        if (errandOf(args[0]?.agent))
          throw new Error('This asks the user a question, and there is no page to answer it in.')
        return run(...args)
      })
    }
  })
}
