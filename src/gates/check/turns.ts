import { summarizeTurn } from '../../connector/turn.ts'
import { hasSaidFatal } from '../../host/adapter/output.ts'
import type { ChatRequest } from '../../model/chat.ts'
import type { Assembly, Testimony } from '../../host/protocol/witness.ts'
import { type Finding, fromError } from '../../report/finding.ts'
import { withoutStack } from '../../report/location.ts'
import type { Throwaway } from '../../runtime/throwaway.ts'
import { type DevError, failed, messageOf } from '../../util/errors.ts'
import { interruptible } from '../../util/interrupt.ts'
import { TIMED_OUT, within } from '../../util/timeout.ts'
import { type CheckModel, PROMPT } from './model.ts'
import { faultOfTurn, placeOf } from './turn-fault.ts'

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
  /** The harmless tool, if its call was not let through. */
  refused?: string
}

/** Takes one turn as a user would, and throws if it does not get to its end as it should. */
export async function takeTurn({ runtime, model, timeoutMs }: Talk, sessionId: string): Promise<Sent> {
  const { probe, workspace, url } = runtime
  const seen = model.requests.length
  await probe.beginTurn()
  const events = await interruptible(within(timeoutMs, probe.runTurn({ prompt: PROMPT, cwd: workspace, sessionId })))
  const all = model.requests.slice(seen)
  const assemblies = await probe.takeAssemblies()
  // The plugin may ask the model things of its own, with tools or without.
  const ofLoop = all.filter(({ tools = [] }) =>
    tools.some((tool) => assemblies.some((one) => tool.function.name in one.tools)),
  )
  const requests = ofLoop.length > 0 ? ofLoop : all
  const turn = events === TIMED_OUT ? undefined : summarizeTurn(events)
  const testimony = await probe.testimony()
  if (!turn) await probe.cancelTurns()
  const fault = faultOfTurn(turn, requests, testimony, timeoutMs)
  if (fault) throw fault
  return JSON.parse(
    JSON.stringify({ assemblies, requests, refused: turn?.toolCalls.find(({ isError }) => isError)?.name }).replaceAll(
      new URL(url).host,
      '⟦ui⟧',
    ),
  )
}

export interface Session {
  id: string
  preset: string
  sent: Sent[]
}

/** While a host unloads after a fatal error, all that is asked of it fails for reasons that are not the cause. */
export function isEnding(runtime: Throwaway): boolean {
  return runtime.hasStopped() || hasSaidFatal(runtime.output())
}

/** In the default preset alone: a plugin's own may well be without tools. */
function checkToolsReach(session: Session | undefined, { hooks }: Testimony): Finding[] {
  const [{ requests, refused } = {}] = session?.sent ?? []
  const filter = hooks.find(({ what, hasChanged }) => what === 'system-prompt/assemble' && hasChanged)
  const guard = hooks.find(({ what, lapse }) => what === 'tools/pre-execute' && lapse === 'did not call next()')
  const found = (status: 'warn' | 'fail', detail: string, fix: string): Finding[] => [
    fromError('Turns', failed('STEP_SWALLOWED', `In ${session?.preset}: ${detail}`, fix), status),
  ]
  if (filter && requests?.every(({ tools }) => !tools?.length))
    return found(
      'fail',
      `The model is offered no tool, after the listener for ${filter.what}${placeOf(filter)}.`,
      'Correct the filter: see "dsh-dev api system-prompt/assemble".',
    )
  return guard && refused
    ? found(
        'warn',
        `The listener for ${guard.what} refuses ${refused}, which changes nothing${placeOf(guard)}.`,
        'End it with "return next()" for every call that it does not mean to stop.',
      )
    : []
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
  let ofTools: Finding[] = []
  for (const preset of usable.filter((one) => !broken.some(({ id }) => id === one))) {
    const began = Date.now()
    try {
      const id = await probe.openSession({ cwd: workspace, preset }).catch((error: unknown) => {
        throw brokenPreset(preset, messageOf(error))
      })
      sessions.push({ id, preset, sent: [await takeTurn(talk, id)] })
      if (preset === usable[0]) ofTools = checkToolsReach(sessions[0], await probe.testimony())
    } catch (error) {
      if (isEnding(talk.runtime)) throw error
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
  findings.push(...ofTools)
  return {
    sessions,
    findings:
      findings.length > 0 ? findings : [{ name: 'Turns', status: 'ok', detail: `end well in ${usable.join(', ')}` }],
  }
}
