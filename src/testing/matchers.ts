import { isDeepStrictEqual } from 'node:util'
import type { Turn } from '../connector/turn.ts'
import { isRecord } from '../util/canonical.ts'

interface Verdict {
  pass: boolean
  message(): string
}

/** The prompt of each turn's last step, by section. It is kept outside the turn, so that `toEqual` on a turn does not see it. */
export const promptsOfTurns: WeakMap<Turn, Record<string, string>> = new WeakMap()

export function describeTurn({ reply, toolCalls, failure }: Turn): string {
  const calls = toolCalls.map(({ name, args, result, isError }) => {
    return `  called ${name} ${JSON.stringify(args)}, which ${isError ? 'failed with' : 'returned'} ${JSON.stringify(result?.slice(0, 300))}`
  })
  const ending = failure ? [`  ended: ${failure.message}`] : []
  return [
    ...(calls.length > 0 ? calls : ['  called no tool']),
    `  replied ${JSON.stringify(reply.slice(0, 500))}`,
    ...ending,
  ].join('\n')
}

function verdict(pass: boolean, turn: Turn, expectation: string): Verdict {
  return {
    pass,
    message: () => `Expected the turn ${pass ? 'not ' : ''}to ${expectation}. The model:\n${describeTurn(turn)}`,
  }
}

function matches(text: string | undefined, expected: string | RegExp): boolean {
  return text !== undefined && (typeof expected === 'string' ? text.includes(expected) : text.search(expected) >= 0)
}

function shown(expected: string | RegExp): string {
  return typeof expected === 'string' ? JSON.stringify(expected) : String(expected)
}

export interface TurnMatchers<Result = void> {
  /** The model called `name`, with at least the fields of `args`. */
  toHaveCalledTool(name: string, args?: Record<string, unknown>): Result
  /** A call of `name` succeeded, with a result that holds `expected`. */
  toHaveToolResult(name: string, expected: string | RegExp): Result
  /** A call of `name` failed, with an error that holds `expected`. */
  toHaveToolError(name: string, expected?: string | RegExp): Result
  toHaveReplied(expected: string | RegExp): Result
  /** The model was sent that section of the prompt, with a text that holds `expected`. */
  toHavePromptSection(name: string, expected?: string | RegExp): Result
}

export const turnMatchers = {
  toHaveCalledTool(turn: Turn, name: string, args: Record<string, unknown> = {}): Verdict {
    const hasArgs = (given: unknown): boolean =>
      Object.entries(args).every(([key, value]) => isRecord(given) && isDeepStrictEqual(given[key], value))
    return verdict(
      turn.toolCalls.some((call) => call.name === name && hasArgs(call.args)),
      turn,
      `call ${name} with ${JSON.stringify(args)}`,
    )
  },
  toHaveToolResult(turn: Turn, name: string, expected: string | RegExp): Verdict {
    const pass = turn.toolCalls.some((call) => call.name === name && !call.isError && matches(call.result, expected))
    return verdict(pass, turn, `get ${shown(expected)} from ${name}`)
  },
  toHaveToolError(turn: Turn, name: string, expected: string | RegExp = ''): Verdict {
    const pass = turn.toolCalls.some((call) => call.name === name && call.isError && matches(call.result, expected))
    return verdict(pass, turn, `get an error${expected && ` with ${shown(expected)}`} from ${name}`)
  },
  toHavePromptSection(turn: Turn, name: string, expected: string | RegExp = ''): Verdict {
    const sections = promptsOfTurns.get(turn)
    if (!sections) throw new Error('toHavePromptSection takes a turn from dsh.send() or dsh.turn().')
    const text = Object.hasOwn(sections, name) ? sections[name] : undefined
    const pass = matches(text, expected)
    const seen =
      text === undefined
        ? `The sections were ${Object.keys(sections).join(', ')}.`
        : `It was ${JSON.stringify(text.slice(0, 1000))}.`
    return {
      pass,
      message: () =>
        `Expected the prompt ${pass ? 'not ' : ''}to have the section "${name}"${expected && ` with ${shown(expected)}`}. ${seen}`,
    }
  },
  toHaveReplied(turn: Turn, expected: string | RegExp): Verdict {
    return verdict(matches(turn.reply, expected), turn, `reply with ${shown(expected)}`)
  },
}
