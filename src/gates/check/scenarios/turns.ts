import { summarizeTurn } from '../../../connector/turn.ts'
import { ofType } from '../../../host/protocol/observation.ts'
import { type ChatRequest, textOf } from '../../../model/chat.ts'
import { authorPlace, withoutStack } from '../../../report/location.ts'
import { redactor } from '../../../report/redactor.ts'
import type { Evidence, Request, TurnRecord } from '../../../rules/evidence.ts'
import { PROMPT } from '../../../rules/running/turns/script.ts'
import { messageOf } from '../../../util/errors.ts'
import { interruptible } from '../../../util/interrupt.ts'
import { TIMED_OUT, within } from '../../../util/timeout.ts'
import { type CheckedHost, isEnding } from '../checked-host.ts'
import { listenersIn, placeOf, registeredIn } from '../observed.ts'

/** A session whose first turn got a reply. */
export interface Session {
  id: string
  preset: string
  first: TurnRecord
}

/** Takes one turn as a user would. */
export async function takeTurn(host: CheckedHost, { id, preset }: Omit<Session, 'first'>): Promise<TurnRecord> {
  const { runtime, model, observations, timeoutMs } = host
  const { probe, workspace, url } = runtime
  await runtime.readObservations()
  const firstObservation = observations.length
  const firstRequest = model.requests.length
  const events = await interruptible(
    within(timeoutMs, probe.runTurn({ prompt: PROMPT, cwd: workspace, sessionId: id })),
  )
  await runtime.readObservations()

  const turn = events === TIMED_OUT ? undefined : summarizeTurn(events)
  const during = observations.slice(firstObservation)
  const prompts = ofType(during, 'prompt').map(({ prompt }) => prompt)
  const sent = model.requests.slice(firstRequest).map(requestOf)
  // The plugin may ask the model things of its own, with tools or without.
  const ofLoop = sent.filter(({ tools }) => tools.some(({ name }) => prompts.some((prompt) => name in prompt.tools)))
  const message = turn?.failure?.message
  const error = message
    ? ofType(during, 'turn-error').findLast(({ stack }) => stack.includes(redactor.redact(message)))
    : undefined
  const record: TurnRecord = {
    preset,
    isFirst: false,
    isInDefaultPreset: false,
    timeoutMs,
    turn,
    requests: withoutAddress(ofLoop.length > 0 ? ofLoop : sent, url),
    prompts: withoutAddress(prompts, url),
    listeners: listenersIn(observations, firstObservation),
    registered: registeredIn(observations),
    errorPlace: placeOf(error),
  }
  if (!turn) await probe.cancelTurns()
  return record
}

export async function turnInNewSession(host: CheckedHost, preset: string): Promise<TurnRecord> {
  const { probe, workspace } = host.runtime
  return takeTurn(host, { id: await probe.openSession({ cwd: workspace, preset }), preset })
}

export function gotReply({ turn }: TurnRecord): boolean {
  return turn !== undefined && !turn.failure && turn.reply !== ''
}

/** A session and a turn in each preset, the default one first. */
export async function turnInEachPreset(
  host: CheckedHost,
): Promise<Pick<Evidence, 'turns' | 'brokenPresets'> & { sessions: Session[] }> {
  const { probe, workspace } = host.runtime
  const { usable, broken } = await probe.presets()
  const brokenPreset = (id: string, error: string): Evidence['brokenPresets'][number] => ({
    id,
    cause: withoutStack(error),
    place: authorPlace(error),
  })
  const brokenPresets = broken.map(({ id, error }) => brokenPreset(id, error))
  const turns: TurnRecord[] = []
  const sessions: Session[] = []
  for (const preset of usable.filter((one) => !broken.some(({ id }) => id === one))) {
    let id: string
    try {
      id = await probe.openSession({ cwd: workspace, preset })
    } catch (error) {
      if (isEnding(host)) throw error
      brokenPresets.push(brokenPreset(preset, messageOf(error)))
      continue
    }
    const first = { ...(await takeTurn(host, { id, preset })), isFirst: true, isInDefaultPreset: preset === usable[0] }
    if (isEnding(host)) throw new Error('The host is ending.')
    turns.push(first)
    if (gotReply(first)) sessions.push({ id, preset, first })
    // The others would each take as long.
    if (!first.turn) break
  }
  return { turns, brokenPresets, sessions }
}

function requestOf({ messages, tools = [] }: ChatRequest): Request {
  const system = messages.find(({ role }) => role === 'system')
  return {
    system: system ? textOf(system) : '',
    tools: tools.map(({ function: { name, parameters } }) => {
      const hasSchema = Object.keys(parameters ?? {}).length > 0
      return hasSchema ? { name, schemaType: Reflect.get(parameters as object, 'type') ?? 'none' } : { name }
    }),
    messages: messages
      .filter((message) => message !== system)
      .map((message) => ({
        role: message.role,
        text: textOf(message),
        callIds: message.tool_calls?.map(({ id }) => id),
        answersCall: message.role === 'tool' ? String(message.tool_call_id) : undefined,
      })),
  }
}

/** The port differs from start to start, through no fault of the plugin's. */
function withoutAddress<T>(value: T, url: string): T {
  return JSON.parse(JSON.stringify(value).replaceAll(new URL(url).host, '⟦ui⟧'))
}
