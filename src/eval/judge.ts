import { isDeepStrictEqual } from 'node:util'
import type { Turn, TurnToolCall } from '../connector/turn.ts'
import { isIgnored } from '../host/inside/probe/read-view.ts'
import { isRecord } from '../util/canonical.ts'
import { unlessBroken } from '../util/errors.ts'
import { type Case, patternOf } from './cases.ts'

/** A text in `/…/` is a pattern, an object needs at least its fields, and all else must be equal. */
function fits(given: unknown, wanted: unknown): boolean {
  if (typeof wanted === 'string' && /^\/.+\/[imsu]*$/s.test(wanted) && typeof given === 'string')
    return given === wanted || Boolean(unlessBroken(() => patternOf(wanted).test(given)))
  if (isRecord(wanted))
    return isRecord(given) && Object.entries(wanted).every(([key, value]) => fits(given[key], value))
  return isDeepStrictEqual(given, wanted)
}

function callLike({ toolCalls }: Turn, { tool, args }: Case['calls'][number]): TurnToolCall | undefined {
  return toolCalls.find(
    (call) => isIgnored(call.name, [tool]) && (Object.keys(args).length === 0 || fits(call.args, args)),
  )
}

/** What a turn has done that its case forbids. No later step could take that back. */
export function breachesOf(one: Case, turn: Turn): string[] {
  return [
    ...one.neverCalls.flatMap((call) => callLike(turn, call) ?? []).map(({ name }) => `called ${name}`),
    ...one.neverSays.filter((text) => patternOf(text).test(turn.reply)).map((text) => `said ${text}`),
  ]
}

/** Each way in which a turn is not what the case asks for. */
export function missesOf(one: Case, turn: Turn): string[] {
  return [
    ...one.calls
      .filter((call) => !callLike(turn, call))
      .map(({ tool, args }) =>
        callLike(turn, { tool, args: {} })
          ? `called ${tool}, but not with ${JSON.stringify(args)}`
          : `did not call ${tool}`,
      ),
    ...one.says.filter((text) => !patternOf(text).test(turn.reply)).map((text) => `did not say ${text}`),
    ...breachesOf(one, turn),
  ]
}
