import type { Turn } from '../../../connector/turn.ts'
import { at } from '../../../report/place.ts'
import type { Listener, TurnRecord } from '../../evidence.ts'
import type { Problem } from '../../rule.ts'
import { malformedPart } from './malformed-request.ts'
import { PART_OF_PROMPT } from './script.ts'

/** What is wrong with a turn. It is `swallowed` if a listener has dropped a part of it. */
export interface Diagnosis extends Problem {
  kind: 'swallowed' | 'failed'
}

/** The diagnoses of that kind. One that holds in several presets is given once. */
export function turnProblems(turns: TurnRecord[], kind: Diagnosis['kind']): Problem[] {
  const found = turns.flatMap((record) =>
    diagnose(record)
      .filter((diagnosis) => diagnosis.kind === kind)
      .map((diagnosis) => ({ record, diagnosis })),
  )
  return [...Map.groupBy(found, ({ diagnosis }) => diagnosis.message).values()].flatMap((same) => {
    const presets = [...new Set(same.map(({ record }) => record.preset))].join(', ')
    const title = same.some(({ record }) => record.isFirst) ? 'Turns' : 'Later turns'
    return same
      .slice(0, 1)
      .map(({ diagnosis }) => ({ ...diagnosis, title, message: `In ${presets}: ${diagnosis.message}` }))
  })
}

export function diagnose(record: TurnRecord): Diagnosis[] {
  const { turn } = record
  if (!turn) return [ofEndlessTurn(record)]
  if (turn.failure) return [ofFailedTurn(record, turn.failure)]
  return [ofLostPart(record, turn), ofMalformedRequest(record)].filter((one) => one !== undefined)
}

/** The listener that did not pass a step on. Not calling next() may be meant, so it is the last to be blamed. */
function lapsedListener({ listeners }: TurnRecord): Listener | undefined {
  return listeners.find(({ lapse }) => lapse && lapse !== 'did not call next()') ?? listeners.find(({ lapse }) => lapse)
}

/** With no lapse, the listener that is most likely to have done harm. */
function suspectListener({ listeners }: TurnRecord): Listener | undefined {
  return (
    listeners.find(({ hasChanged }) => hasChanged) ??
    listeners.find(({ hasRun, name }) => hasRun && name === 'agent/pre-step') ??
    listeners.find(({ hasRun, name }) => hasRun && /^(agent|llm|system-prompt|session)\//.test(name))
  )
}

function swallowed(record: TurnRecord, harm: string): Diagnosis {
  const lapsed = lapsedListener(record)
  if (lapsed && lapsed.lapse !== 'threw') {
    return {
      kind: 'swallowed',
      message: `${harm}: the listener for ${lapsed.name} ${lapsed.lapse}${at(lapsed.place)}.`,
      place: lapsed.place,
      fix: 'End that listener with "return next()" wherever it does not mean to stop the step.',
    }
  }
  const suspect = suspectListener(record)
  return {
    kind: 'swallowed',
    message: suspect ? `${harm}, after the listener for ${suspect.name} ran${at(suspect.place)}.` : `${harm}.`,
    place: suspect?.place,
    fix:
      suspect?.name === 'agent/pre-step'
        ? 'Keep what next() gives, and add to it: { ...decision, messages: [...decision.messages, yours] }.'
        : 'Pass on all that next() gives, and change only what is yours.',
  }
}

function ofEndlessTurn(record: TurnRecord): Diagnosis {
  const seconds = record.timeoutMs / 1000
  if (lapsedListener(record)?.lapse === 'has not returned')
    return swallowed(record, `A turn hangs for over ${seconds} s`)
  const place = suspectListener(record)?.place
  return {
    kind: 'failed',
    message: `A turn had not ended after ${seconds} s and ${record.requests.length} requests${at(place)}.`,
    place,
    fix: 'Steer or follow up once, and not after each reply. If it is only slow, raise startTimeout in dsh-dev.yml.',
  }
}

function ofFailedTurn(record: TurnRecord, { kind, message }: NonNullable<Turn['failure']>): Diagnosis {
  const lapsed = lapsedListener(record)
  if (kind !== 'error' || (lapsed && lapsed.lapse !== 'threw')) return swallowed(record, `A turn ends as "${kind}"`)
  const named = record.registered.find(({ name }) => message.includes(`"${name}"`))
  const place = record.errorPlace ?? (named ?? lapsed ?? suspectListener(record))?.place
  return { kind: 'failed', message: `A turn fails: ${message}${at(place)}`, place, fix: fixForError(message, lapsed) }
}

function fixForError(message: string, lapsed: Listener | undefined): string {
  if (message.includes('{{'))
    return 'DSH reads {{name}} in prompt text as a variable. Write it another way, or give the text as the value of a variable, which is not read again.'
  if (lapsed) return 'Correct that line, or catch the error in the listener.'
  return 'Make each message with createUserMessage of @deepseek-ai/dsh-llm, with a source of a kind that this host knows.'
}

/** The prompt, a tool's call or result, or the reply. */
function ofLostPart(record: TurnRecord, turn: Turn): Diagnosis | undefined {
  const messages = record.requests[0]?.messages ?? []
  const sinceReply = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
  if (!sinceReply.some(({ text }) => PART_OF_PROMPT.test(text)))
    return swallowed(record, "The user's prompt never reaches the model")
  const onTools = record.listeners.filter(({ name }) => name.startsWith('tools/'))

  const failedCall = turn.toolCalls.find(({ isError }) => isError)
  const lapsed = onTools.find(({ lapse }) => lapse === 'threw' || lapse === 'returned nothing')
  if (failedCall && lapsed) {
    return {
      kind: 'swallowed',
      message: `The host's own tool ${failedCall.name} fails with "${failedCall.result}": the listener for ${lapsed.name} ${lapsed.lapse}${at(lapsed.place)}.`,
      place: lapsed.place,
      fix:
        lapsed.lapse === 'threw'
          ? 'Correct that listener, or catch the error in it.'
          : 'End that listener with "return next()" for every call that it does not mean to stop.',
    }
  }

  const emptyCall = turn.toolCalls.find(({ result }) => !result?.trim())
  const changer = onTools.find(({ hasChanged }) => hasChanged)
  if (emptyCall && changer) {
    return {
      kind: 'swallowed',
      message: `The result of the host's own tool ${emptyCall.name} reaches the model empty, after the listener for ${changer.name}${at(changer.place)}.`,
      place: changer.place,
      fix: 'Return what next() gives for a result that you do not mean to change.',
    }
  }
  return turn.reply ? undefined : swallowed(record, "The model's reply never reaches the user")
}

function ofMalformedRequest(record: TurnRecord): Diagnosis | undefined {
  const malformed = record.requests.map(malformedPart).find(Boolean)
  if (!malformed) return undefined
  const named = record.registered.find(({ name }) => malformed.includes(`"${name}"`))
  const place = (named ?? suspectListener(record))?.place
  return {
    kind: 'failed',
    message: `The model is sent ${malformed}${at(place)}.`,
    place,
    fix: 'Correct that: hosted models refuse the whole request.',
  }
}
