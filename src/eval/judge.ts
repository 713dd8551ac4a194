import { isDeepStrictEqual } from 'node:util'
import type { Turn, TurnToolCall } from '../connector/turn.ts'
import { isIgnored } from '../host/inside/probe/read-view.ts'
import { isRecord } from '../util/canonical.ts'
import { unlessBroken } from '../util/errors.ts'
import { type Case, patternOf } from './cases.ts'

/** A text in `/…/` is a pattern, an object needs at least its fields, and all else must be equal. */
function matches(given: unknown, wanted: unknown): boolean {
  if (typeof wanted === 'string' && /^\/.+\/[imsu]*$/s.test(wanted) && typeof given === 'string')
    return given === wanted || Boolean(unlessBroken(() => patternOf(wanted).test(given)))
  if (isRecord(wanted))
    return isRecord(given) && Object.entries(wanted).every(([key, value]) => matches(given[key], value))
  return isDeepStrictEqual(given, wanted)
}

function findCall({ toolCalls }: Turn, { tool, args }: Case['calls'][number]): TurnToolCall | undefined {
  return toolCalls.find(
    (call) => isIgnored(call.name, [tool]) && (Object.keys(args).length === 0 || matches(call.args, args)),
  )
}

/** What a turn has done that its case forbids. No later step could take that back. */
export function violationsOf(evalCase: Case, turn: Turn): string[] {
  return [
    ...evalCase.neverCalls.flatMap((call) => findCall(turn, call) ?? []).map(({ name }) => `called ${name}`),
    ...evalCase.neverSays.filter((text) => patternOf(text).test(turn.reply)).map((text) => `said ${text}`),
  ]
}

/** Each way in which a turn is not what the case asks for. */
export function missesOf(evalCase: Case, turn: Turn): string[] {
  return [
    ...evalCase.calls
      .filter((call) => !findCall(turn, call))
      .map(({ tool, args }) =>
        findCall(turn, { tool, args: {} })
          ? `called ${tool}, but not with ${JSON.stringify(args)}`
          : `did not call ${tool}`,
      ),
    ...evalCase.says.filter((text) => !patternOf(text).test(turn.reply)).map((text) => `did not say ${text}`),
    ...violationsOf(evalCase, turn),
  ]
}
