import type { Turn } from '../../connector/turn.ts'
import { type ChatRequest, textOf } from '../../model/chat.ts'
import type { Act, Testimony } from '../../host/protocol/witness.ts'
import { authorLocation } from '../../report/location.ts'
import { type DevError, failed } from '../../util/errors.ts'
import { PROMPT_TRACE, requestFault } from './model.ts'

export function placeOf(act: Pick<Act, 'stack'> | undefined): string {
  const place = act && authorLocation(act.stack)
  return place ? ` (${place})` : ''
}

/** What is wrong with a turn, and which of the plugin's listeners did it. With no `turn`, it never ended. */
export function faultOfTurn(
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
          suspect?.what === 'agent/pre-step'
            ? 'Keep what next() gives, and add to it: { ...decision, messages: [...decision.messages, yours] }.'
            : 'Pass on all that next() gives, and change only what is yours.',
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
      : lapsed?.lapse === 'threw'
        ? 'Correct that line, or catch the error in the listener.'
        : 'Make each message with createUserMessage of @deepseek-ai/dsh-llm, with a source of a kind that this host knows.'
    return failed('TURN_FAILED', `A turn fails: ${message}${place}`, nextStep)
  }
  const [first] = requests
  const sinceReply = first?.messages.slice(first.messages.findLastIndex(({ role }) => role === 'assistant') + 1)
  if (!sinceReply?.some((message) => PROMPT_TRACE.test(textOf(message))))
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
      onTools.lapse === 'threw'
        ? 'Correct that listener, or catch the error in it.'
        : 'End that listener with "return next()" for every call that it does not mean to stop.',
    )
  }
  const emptied = turn.toolCalls.find(({ result }) => !result?.trim())
  const onResults = hooks.find(({ what, hasChanged }) => what.startsWith('tools/') && hasChanged)
  if (emptied && onResults)
    return failed(
      'STEP_SWALLOWED',
      `The result of the host's own tool ${emptied.name} reaches the model empty, after the listener for ${onResults.what}${placeOf(onResults)}.`,
      'Return what next() gives for a result that you do not mean to change.',
    )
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
