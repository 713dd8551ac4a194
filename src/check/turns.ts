import { type Turn, summarizeTurn } from '../connector/turn.ts'
import { type ChatRequest, textOf } from '../model/chat.ts'
import type { Act, Assembly, Testimony } from '../protocol/witness.ts'
import { type Finding, fromError } from '../report/finding.ts'
import { authorLocation, withoutStack } from '../report/location.ts'
import type { Throwaway } from '../runtime/throwaway.ts'
import { DevError, failed, messageOf } from '../util/errors.ts'
import { interruptible } from '../util/interrupt.ts'
import { TIMED_OUT, within } from '../util/timeout.ts'
import { type CheckModel, PROMPT, requestFault } from './model.ts'

/** A host with the plugin in it, and the model that it talks to. */
export interface Talk {
  runtime: Throwaway
  model: CheckModel
  timeoutMs: number
}

/** What one turn sent to the model, with this run's address masked. */
export interface Sent {
  assemblies: Assembly[]
  requests: ChatRequest[]
}

export function placeOf(act: Pick<Act, 'stack'> | undefined): string {
  const place = act && authorLocation(act.stack)
  return place ? ` (${place})` : ''
}

/** Takes one turn as a user would, and throws if it does not get to its end as it should. */
export async function takeTurn({ runtime, model, timeoutMs }: Talk, sessionId: string): Promise<Sent> {
  const { probe, workspace, url } = runtime
  const seen = model.requests.length
  await probe.takeAssemblies()
  const events = await interruptible(within(timeoutMs, probe.runTurn({ prompt: PROMPT, cwd: workspace, sessionId })))
  const all = model.requests.slice(seen)
  // The plugin may ask the model things of its own.
  const requests = all.some(({ tools }) => tools?.length) ? all.filter(({ tools }) => tools?.length) : all
  const turn = events === TIMED_OUT ? undefined : summarizeTurn(events)
  const testimony = await probe.testimony()
  if (!turn) await probe.cancelTurns()
  const fault = faultOfTurn(turn, requests, testimony, timeoutMs)
  if (fault) throw fault
  return JSON.parse(
    JSON.stringify({ assemblies: await probe.takeAssemblies(), requests }).replaceAll(new URL(url).host, '⟦ui⟧'),
  )
}

function faultOfTurn(
  turn: Turn | undefined,
  requests: ChatRequest[],
  { hooks, registered, errors }: Testimony,
  timeoutMs: number,
): DevError | undefined {
  const lapsed = hooks.find(({ lapse }) => lapse && lapse !== 'did not call next()') ?? hooks.find(({ lapse }) => lapse)
  const suspect =
    hooks.find(({ hasChanged }) => hasChanged) ??
    hooks.find(({ hasRun, what }) => hasRun && what === 'agent/pre-step') ??
    hooks.find(({ hasRun, what }) => hasRun && /^(agent|llm|system-prompt|session)\//.test(what))
  const swallowed = (harm: string): DevError =>
    lapsed && lapsed.lapse !== 'threw'
      ? failed(
          'STEP_SWALLOWED',
          `${harm}: the listener for ${lapsed.what} ${lapsed.lapse}${placeOf(lapsed)}.`,
          'End that listener with "return next()" wherever it does not mean to stop the step.',
        )
      : failed(
          'STEP_SWALLOWED',
          `${harm}${suspect ? `, after the listener for ${suspect.what} ran${placeOf(suspect)}` : ''}.`,
          'Keep what next() gives, and add to it: { ...decision, messages: [...decision.messages, yours] }.',
        )
  if (!turn) {
    if (lapsed?.lapse === 'has not returned') return swallowed(`A turn hangs for over ${timeoutMs / 1000} s`)
    const nextStep =
      'Steer or follow up once, and not after each reply. If it is only slow, raise startTimeout in dsh-dev.yml.'
    return failed(
      'TURN_FAILED',
      `A turn had not ended after ${timeoutMs / 1000} s and ${requests.length} requests${placeOf(suspect)}.`,
      nextStep,
    )
  }
  if (turn.failure) {
    const { kind, message } = turn.failure
    if (kind !== 'error' || (lapsed && lapsed.lapse !== 'threw')) return swallowed(`A turn ends as "${kind}"`)
    const named = registered.find(({ what }) => message.includes(`"${what}"`))
    const place =
      placeOf({ stack: errors.findLast((stack) => stack.includes(message)) ?? '' }) ||
      placeOf(named ?? lapsed ?? suspect)
    const nextStep = message.includes('{{')
      ? 'DSH reads {{name}} in prompt text as a variable. Write it another way, or give the text as the value of a variable, which is not read again.'
      : 'Catch that error in the listener. Make each message with createUserMessage of @deepseek-ai/dsh-llm.'
    return failed('TURN_FAILED', `A turn fails: ${message}${place}`, nextStep)
  }
  const [first] = requests
  const sinceReply = first?.messages.slice(first.messages.findLastIndex(({ role }) => role === 'assistant') + 1)
  if (!sinceReply?.some((message) => textOf(message).includes(PROMPT)))
    return swallowed("The user's prompt never reaches the model")
  const broken = turn.toolCalls.find(({ isError }) => isError)
  const onTools = hooks.find(
    ({ what, lapse }) => what.startsWith('tools/') && (lapse === 'threw' || lapse === 'returned nothing'),
  )
  if (broken && onTools) {
    const message = `The host's own tool ${broken.name} fails with "${broken.result}": the listener for ${onTools.what} ${onTools.lapse}${placeOf(onTools)}.`
    return failed(
      'STEP_SWALLOWED',
      message,
      'End that listener with "return next()" for every call that it does not mean to stop.',
    )
  }
  if (!turn.reply) return swallowed("The model's reply never reaches the user")
  const malformed = requests.map(requestFault).find(Boolean)
  if (!malformed) return undefined
  const named = registered.find(({ what }) => malformed.includes(`"${what}"`))
  return failed(
    'TURN_FAILED',
    `The model is sent ${malformed}${placeOf(named ?? suspect)}.`,
    'Correct that: hosted models refuse the whole request.',
  )
}

export interface Session {
  id: string
  preset: string
  sent: Sent[]
}

/** A session and a turn in each preset. Returns those that worked, the default preset's first if it did. */
export async function checkTurns(talk: Talk): Promise<{ sessions: Session[]; findings: Finding[] }> {
  const { probe, workspace } = talk.runtime
  const { usable, broken } = await probe.presets()
  const brokenPreset = (id: string, cause: string): DevError =>
    failed(
      'PRESET_BROKEN',
      `No session can use the preset "${id}": ${withoutStack(cause)}`,
      "Correct that row of the preset. Each row's package must be one that users get with the plugin.",
    )
  const faults = broken.map(({ id, error }) => ({ preset: '', fault: fromError('Turns', brokenPreset(id, error)) }))
  const sessions: Session[] = []
  for (const preset of usable.filter((one) => !broken.some(({ id }) => id === one))) {
    const began = Date.now()
    try {
      const id = await probe.openSession({ cwd: workspace, preset }).catch((error: unknown) => {
        throw talk.runtime.hasStopped() ? error : brokenPreset(preset, messageOf(error))
      })
      sessions.push({ id, preset, sent: [await takeTurn(talk, id)] })
    } catch (error) {
      faults.push({ preset, fault: fromError('Turns', error) })
      // The others would each take as long.
      if (Date.now() - began >= talk.timeoutMs) break
    }
  }
  const findings = [...Map.groupBy(faults, ({ fault }) => fault.detail).values()].flatMap((same) => {
    const [{ fault } = {}] = same
    return fault
      ? {
          ...fault,
          detail:
            fault.code === 'PRESET_BROKEN'
              ? fault.detail
              : `In ${same.map(({ preset }) => preset).join(', ')}: ${fault.detail}`,
        }
      : []
  })
  return {
    sessions,
    findings:
      findings.length > 0 ? findings : [{ name: 'Turns', status: 'ok', detail: `end well in ${usable.join(', ')}` }],
  }
}
