import { join } from 'node:path'
import { type Turn, summarizeTurn } from '../connector/turn.ts'
import { TITLE_ROW } from '../dsh/adapter/traits.ts'
import { isIgnored } from '../in-host/read-view.ts'
import type { Endpoint } from '../model/endpoint.ts'
import { sendModelError, serveModel } from '../model/server.ts'
import { Recorder } from '../model/tape/recorder.ts'
import { redactor } from '../report/redactor.ts'
import type { Setup } from '../runtime/setup.ts'
import { type Throwaway, startThrowaway } from '../runtime/throwaway.ts'
import { badInput } from '../util/errors.ts'
import { writeText } from '../util/files.ts'
import { interruptible } from '../util/interrupt.ts'
import { nearest } from '../util/nearest.ts'
import type { Case } from './cases.ts'
import { missesOf } from './judge.ts'

export interface Trial {
  /** `error` is the server's fault, and counts neither for the case nor against it. */
  outcome: 'pass' | 'fail' | 'error'
  reasons: string[]
  turn: Turn
  ms: number
  tokens: { prompt: number; completion: number }
  /** What the server called the model. */
  model?: string | undefined
}

/** One run of a case, on a host of its own: what a plugin remembers of one run must not help the next. */
export async function runTrial(setup: Setup, one: Case, upstream: Endpoint): Promise<Trial> {
  const recorder = new Recorder(upstream, { known: {}, patterns: {} })
  const refusals = (): string[] => [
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
      // With a 404, DSH does not go on trying for a quarter of a minute.
      if (refusals().length > 0 || (body.tools?.length && ++steps > one.maxSteps))
        return sendModelError(response, 404, 'The run is over.')
      await recorder.answer(body, response)
    },
  })
  const { presetsRow, presetNames } = setup.host.traits
  const overlay = [
    { id: TITLE_ROW, disabled: true },
    ...(one.preset ? [{ id: presetsRow, config: { default: presetNames[one.preset] ?? one.preset } }] : []),
  ]
  await using runtime = await startThrowaway({ ...setup, overlay, modelUrl: server.baseUrl })
  const [fault] = await runtime.health()
  if (fault) throw fault
  await refuseUnknownTools(runtime, one)
  for (const [name, text] of Object.entries(one.files)) writeText(join(runtime.workspace, name), text)

  const began = performance.now()
  const events = await interruptible(
    runtime.asking(
      () => false,
      (ticket) => runtime.probe.runTurn({ prompt: one.prompt, cwd: runtime.workspace, ticket }),
    ),
  )
  const [ms, turn] = [Math.round(performance.now() - began), summarizeTurn(events)]
  await recorder.idle()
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
  // Once the server has taken a step, one that it refuses was made so by the turn, as by a result that overflows the window.
  const isTurnsFault = recorder.failures.length + recorder.serverFaults.length === 0 && turn.toolCalls.length > 0
  if (refusals().length > 0)
    return redactor.redactDeep({ outcome: isTurnsFault ? 'fail' : 'error', reasons: refusals().slice(0, 1), ...common })
  const unfinished =
    steps > one.maxSteps
      ? [`had not finished after ${one.maxSteps} steps`]
      : turn.failure
        ? [`did not finish: ${turn.failure.message}`]
        : []
  const reasons = [...missesOf(one, turn), ...unfinished]
  return redactor.redactDeep({ outcome: reasons.length > 0 ? 'fail' : 'pass', reasons, ...common })
}

/** Or a mistyped name under neverCalls would pass for ever. */
async function refuseUnknownTools({ probe }: Throwaway, { name, calls, neverCalls }: Case): Promise<void> {
  const known = (await probe.tools()).map((tool) => tool.name)
  const unknown = [...calls, ...neverCalls].find(({ tool }) => !known.some((one) => isIgnored(one, [tool])))
  if (unknown)
    throw badInput(
      'UNKNOWN_TOOL',
      `The case "${name}" names the tool ${unknown.tool}, which is not there.`,
      `The nearest are ${nearest(unknown.tool, known).join(', ')}.`,
    )
}
