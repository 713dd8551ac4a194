import { AsyncLocalStorage } from 'node:async_hooks'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { Remote } from '../../protocol/channel.ts'
import type { ProbeEvents } from '../../protocol/probe.ts'
import { answerApprovalsFirst, beforeQuestions } from '../internals/sessions.ts'

/** A call or a turn that dsh-dev has started. */
interface Job {
  ticket: string
  isInTurn: boolean
  agent: Agent
}

const jobs = new Set<Job>()
/** Calls share an agent, and may overlap: one's approval must not pass for another's. */
const currentJob = new AsyncLocalStorage<Job>()

/** Runs work of an agent that no page is showing. What it asks of the user goes to dsh-dev, under `ticket`. */
export async function withoutPage<T>(
  agent: Agent,
  ticket: string | undefined,
  isInTurn: boolean,
  work: () => Promise<T>,
): Promise<T> {
  if (!ticket) return work()
  const job = { ticket, isInTurn, agent }
  jobs.add(job)
  try {
    return await currentJob.run(job, work)
  } finally {
    jobs.delete(job)
  }
}

function jobOf(agent: Agent | undefined): Job | undefined {
  const ids = [agent?.id, agent?.session.header.parentSession]
  const candidates = [...jobs].filter((job) => ids.includes(job.agent.id))
  return candidates.find((job) => job === currentJob.getStore()) ?? candidates.at(-1)
}

export function answerForUser(ctx: Context, events: Remote<ProbeEvents>): void {
  const ask = async (
    { ticket }: Job,
    { toolName, reason = '' }: { toolName: string; reason?: string },
  ): Promise<'allowed-once' | 'rejected'> =>
    (await events.approve(ticket, { tool: toolName, reason })) ? 'allowed-once' : 'rejected'
  ctx.on(
    'approval/request',
    (request, next) => {
      const job = jobOf(request.agent)
      return job ? ask(job, request) : next()
    },
    { global: true, prepend: true },
  )
  answerApprovalsFirst(ctx, (request) => {
    const job = jobOf(request.agent)
    return job && !job.isInTurn ? ask(job, request) : undefined
  })
  beforeQuestions(ctx, (agent) => {
    if (jobOf(agent)) throw new Error('This asks the user a question, and there is no page to answer it in.')
  })
}
