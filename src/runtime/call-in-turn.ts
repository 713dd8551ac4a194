import { summarizeTurn } from '../connector/turn.ts'
import type { Approval, Tool, ToolResult } from '../host/protocol/probe.ts'
import type { ChatRequest } from '../model/chat.ts'
import type { Script } from '../model/scripted.ts'
import { redactor } from '../report/redactor.ts'
import { failed } from '../util/errors.ts'
import { type TurnOptions, scriptedTurn } from './scripted-turn.ts'
import { argumentFault, finalResult, unknownTool, wrongArguments } from './tool-call.ts'

export function toolsIn({ tools = [] }: ChatRequest): Tool[] {
  return tools.map(
    ({ function: { name, description = '', parameters = {} } }) => ({ name, description, parameters }) as Tool,
  )
}

/** Runs a tool as a model's call, for a host that cannot be asked to run one. What it returns is without secrets. */
export async function callInTurn(
  options: Omit<TurnOptions, 'script'>,
  name: string,
  args: unknown,
): Promise<{ result: ToolResult; output: string }> {
  let hasCalled = false
  const script: Script = (request) => {
    const tool = toolsIn(request).find((one) => one.name === name)
    if (hasCalled || !tool || argumentFault(tool, args)) return 'Done.'
    hasCalled = true
    return { calls: [{ tool: name, args }] }
  }
  using turn = await scriptedTurn({ ...options, script })
  const { toolCalls, failure } = summarizeTurn(turn.events)
  const [call] = toolCalls
  if (failure && call?.result === undefined)
    throw failed(
      'TURN_FAILED',
      redactor.redact(`The turn failed: ${failure.message}`),
      '"dsh-dev check" looks for why.',
    )

  const offered = turn.requests.flatMap(toolsIn)
  const tool = offered.find((one) => one.name === name)
  if (!tool) throw unknownTool(name, [...new Set(offered.map((one) => one.name))])
  const fault = argumentFault(tool, args)
  if (fault) throw wrongArguments(tool, fault)

  const dataOf = (type: string): Record<string, unknown> | undefined =>
    turn.events.find((event) => event.type === type)?.data
  const { code } = (dataOf('tool/result')?.error ?? {}) as { code?: string }
  const asked = dataOf('approval/asked')
  // This profile has nobody to answer.
  const refused = asked && ({ tool: name, reason: asked.reason ?? '' } as Approval)
  const result = { isError: call?.isError ?? true, text: call?.result ?? 'The tool gave no result.', code }
  return { result: redactor.redactDeep(finalResult(tool, result, refused)), output: turn.output }
}
