import { type Turn, summarizeTurn } from '../connector/turn.ts'
import type { Approval, EndedTurn } from '../host/protocol/probe.ts'
import { describeTurn, promptsOfTurns } from './matchers.ts'
import type { TestHost } from './test-host.ts'

export type Choice = 'allow' | 'reject'

export interface SendOptions {
  /** Returns a turn that failed, where it would otherwise throw. */
  allowFailure?: boolean
  /** The answer to every approval that is asked for, or to each in order. An approval with no answer fails the test. */
  approvals?: Choice | Choice[] | undefined
}

/** Gives the next answer each time that it is called. */
export function answersOf({ approvals }: SendOptions): () => Choice | undefined {
  const left = Array.isArray(approvals) ? [...approvals] : []
  return () => (Array.isArray(approvals) ? left.shift() : approvals)
}

export function unanswered(what: string): Error {
  return new Error(`It asks for approval: ${what}\nPass { approvals: 'allow' } or { approvals: 'reject' }.`)
}

/** Runs what may ask for approval, where there is no page. */
export async function answering<T>(
  host: TestHost,
  options: SendOptions,
  work: (ticket: string) => Promise<T>,
): Promise<T> {
  const nextAnswer = answersOf(options)
  const unansweredApprovals: Approval[] = []
  const result = await host.runtime.asking((approval) => {
    const answer = nextAnswer()
    if (answer) return answer === 'allow'
    unansweredApprovals.push(approval)
    // The test did not choose this refusal, so the turn is cancelled before the model hears of it.
    void host.runtime.probe.cancelTurns().catch(() => {})
    return false
  }, work)
  const [asked] = unansweredApprovals
  if (asked) throw unanswered(`${asked.tool}: ${asked.reason}`)
  return result
}

export async function currentSession(host: TestHost): Promise<string> {
  host.sessionId ??= await host.runtime.probe.openSession({ cwd: host.workspace, isShared: true })
  return host.sessionId
}

/** The page runs a prompt that starts with a command's name as that command, so no turn would ever end. */
export async function refuseCommand({ runtime }: TestHost, prompt: string): Promise<void> {
  const name = /^\/([\w-]+)(\s|$)/.exec(prompt)?.[1]
  if (name && (await runtime.probe.commandNames()).includes(name))
    throw new Error(`/${name} is a slash command, not a prompt. Run it with dsh.command().`)
}

/** A tape miss, or a turn that failed, stops the test at the line that caused it. */
export async function acceptTurn(
  { runtime, model }: TestHost,
  { sessionId, events }: EndedTurn,
  { allowFailure }: SendOptions,
): Promise<Turn> {
  const turn = summarizeTurn(events)
  if (model.faults[0]) throw new Error(model.faults[0])
  if (turn.failure && !allowFailure) throw new Error(`The turn did not complete. The model:\n${describeTurn(turn)}`)
  promptsOfTurns.set(turn, await runtime.probe.lastPrompt(sessionId))
  return turn
}

export async function sendWithoutPage(host: TestHost, prompt: string, options: SendOptions = {}): Promise<Turn> {
  await refuseCommand(host, prompt)
  const sessionId = await currentSession(host)
  const { probe } = host.runtime
  const cwd = host.workspace
  const events = await answering(host, options, (ticket) => probe.runTurn({ prompt, cwd, sessionId, ticket }))
  return acceptTurn(host, { sessionId, events }, options)
}
