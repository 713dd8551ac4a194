import { join } from 'node:path'
import { refuseUnhealthy, warnOf } from '../gates/health.ts'
import { type Turn, summarizeTurn } from '../connector/turn.ts'
import { TITLE_ROW } from '../host/adapter/traits.ts'
import { isIgnored } from '../host/inside/probe/read-view.ts'
import { sendModelError, serveModel } from '../model/server.ts'
import { Recorder, type Upstream } from '../model/tape/recorder.ts'
import type { SessionEvent } from '../host/protocol/probe.ts'
import { redactor } from '../report/redactor.ts'
import type { Setup } from '../runtime/setup.ts'
import { type Throwaway, startThrowaway } from '../runtime/throwaway.ts'
import { badInput } from '../util/errors.ts'
import { writeText } from '../util/files.ts'
import { interruptible } from '../util/interrupt.ts'
import { nearest } from '../util/nearest.ts'
import { TIMED_OUT, within } from '../util/timeout.ts'
import type { Case } from './cases.ts'
import { violationsOf, missesOf } from './judge.ts'

export interface Attempt {
  /** `error` is the server's fault, and counts neither for the case nor against it. */
  outcome: 'pass' | 'fail' | 'error'
  reasons: string[]
  turn: Turn
  ms: number
  tokens: { prompt: number; completion: number }
  /** What the server called the model. */
  model?: string | undefined
}

const ANSWER_MS = 2000

/** One run of a case, on a host of its own: what a plugin remembers of one run must not help the next. */
export async function runAttempt(
  setup: Setup,
  evalCase: Case,
  upstream: Upstream,
  timeoutMs: number,
): Promise<Attempt> {
  const recorder = new Recorder(upstream, { known: {}, patterns: {} })
  const serverErrors = (): string[] => [
    ...recorder.failures,
    ...recorder.serverFaults,
    ...recorder.exchanges.flatMap(({ reply: { status = 200, body } }) =>
      status === 200 ? [] : `The server answered ${status}: ${JSON.stringify(body)?.slice(0, 200)}`,
    ),
  ]
  let steps = 0
  await using server = await serveModel({
    modelNames: () => [],
    onRefused: () => {},
    async chat(body, response) {
      const hasServerFailed = serverErrors().length > 0
      // Only a request with tools is a step of the turn.
      const isStep = !hasServerFailed && Boolean(body.tools?.length)
      if (isStep) steps++
      // A 404, because DSH retries other failures for a quarter of a minute.
      if (hasServerFailed || (isStep && steps > evalCase.maxSteps))
        return sendModelError(response, 404, 'The run is over.')
      await recorder.answer(body, response)
    },
  })
  const { presetsRow, presetNames } = setup.host.traits
  const overlay = [
    { id: TITLE_ROW, disabled: true },
    ...(evalCase.preset
      ? [{ id: presetsRow, config: { default: presetNames[evalCase.preset] ?? evalCase.preset } }]
      : []),
  ]
  await using runtime = await startThrowaway({ ...setup, overlay, modelUrl: server.baseUrl })
  warnOf(await refuseUnhealthy(runtime))
  await refuseUnknownTools(runtime, evalCase)
  for (const [name, text] of Object.entries(evalCase.files)) writeText(join(runtime.workspace, name), text)

  const { probe, workspace: cwd } = runtime
  const sessionId = await probe.openSession({ cwd })
  const began = performance.now()
  const running = runtime.asking(
    () => false,
    (ticket) => probe.runTurn({ prompt: evalCase.prompt, cwd, sessionId, ticket }),
  )
  // Waiting for a busy server is no part of the turn's time.
  const elapsed = (): number => Math.round(performance.now() - began - recorder.waitedMs)
  let ended = await interruptible(within(timeoutMs, running))
  while (ended === TIMED_OUT && elapsed() < timeoutMs)
    ended = await interruptible(within(timeoutMs - elapsed(), running))
  const ms = Math.max(0, elapsed())
  const hasTimedOut = ended === TIMED_OUT
  // A request that the plugin has left open does not hold up the run for longer than a turn could.
  if (!hasTimedOut) await interruptible(within(timeoutMs - ms, recorder.idle()))
  // What the model did with half a prompt says nothing of the plugin, and the next run would be cut too.
  if (recorder.cutPrompt) throw recorder.cutPrompt
  const isServerSilent = hasTimedOut && recorder.isBusy
  const turn = summarizeTurn(ended === TIMED_OUT ? await eventsSoFar(runtime, sessionId) : ended)
  const count = (key: string): number =>
    recorder.exchanges.reduce(
      (sum, { reply }) => sum + (Number((reply.usage as Record<string, number> | undefined)?.[key]) || 0),
      0,
    )
  const common = {
    turn,
    ms,
    model: recorder.modelName,
    tokens: { prompt: count('prompt_tokens'), completion: count('completion_tokens') },
  }
  const judged = (outcome: Attempt['outcome'], reasons: string[]): Attempt =>
    redactor.redactDeep({ outcome, reasons, ...common })
  const tooLong = steps > evalCase.maxSteps ? [`had not finished after ${evalCase.maxSteps} steps`] : []
  const limit = `${timeoutMs / 1000} s (--timeout)`
  const [serverError] = isServerSilent ? [`The server had not finished its answer after ${limit}`] : serverErrors()
  if (serverError) {
    const violations = [...violationsOf(evalCase, turn), ...tooLong]
    if (violations.length > 0) return judged('fail', violations)
    // If the server has answered earlier steps, the turn itself caused the refusal, as with a tool result that
    // overflows the window.
    const isServersFault = isServerSilent || recorder.failures.length + recorder.serverFaults.length > 0
    return judged(isServersFault || turn.toolCalls.length === 0 ? 'error' : 'fail', [serverError])
  }
  const hungTool = turn.toolCalls.find(({ result }) => result === undefined)?.name
  const late = hungTool ? `${hungTool} had not returned after ${limit}` : `had not finished after ${limit}`
  const reasons = missesOf(evalCase, turn)
  if (tooLong.length > 0) reasons.push(...tooLong)
  else if (hasTimedOut) reasons.push(late)
  else if (turn.failure) reasons.push(`did not finish: ${turn.failure.message}`)
  return judged(reasons.length > 0 ? 'fail' : 'pass', reasons)
}

/** Empty if a tool blocks the host's event loop. */
async function eventsSoFar({ probe }: Throwaway, sessionId: string): Promise<SessionEvent[]> {
  const events = await interruptible(within(ANSWER_MS, probe.sessionEvents(sessionId)))
  return events === TIMED_OUT ? [] : events
}

/** Without this check, a mistyped name under neverCalls would always pass. */
async function refuseUnknownTools({ probe }: Throwaway, { name, calls, neverCalls }: Case): Promise<void> {
  const known = (await probe.tools()).map((tool) => tool.name)
  const unknown = [...calls, ...neverCalls].find(({ tool }) => !known.some((knownName) => isIgnored(knownName, [tool])))
  if (unknown)
    throw badInput(
      'UNKNOWN_TOOL',
      `The case "${name}" names the tool ${unknown.tool}, which is not there.`,
      `The nearest are ${nearest(unknown.tool, known).join(', ')}.`,
    )
}
