import { readFileSync } from 'node:fs'
import { spillFile } from '../host/adapter/output.ts'
import type { Approval, Tool, ToolResult } from '../host/protocol/probe.ts'
import { badInput, unlessBroken } from '../util/errors.ts'
import { interruptible } from '../util/interrupt.ts'
import { nearest } from '../util/nearest.ts'
import { crashError } from './readiness.ts'
import type { Approver, Runtime } from './runtime.ts'

/** Runs a tool with no model. A wrong name or wrong arguments throw; a tool that fails gives its result. */
export async function callTool(
  running: Runtime,
  name: string,
  args: unknown,
  cwd: string,
  approve: Approver = () => false,
): Promise<ToolResult> {
  const found = await running.probe.findTool(name)
  if ('names' in found) {
    throw badInput(
      'UNKNOWN_TOOL',
      `There is no tool "${name}".`,
      `The nearest are ${nearest(name, found.names).join(', ')}.`,
    )
  }
  const refuse = (fault: string): Error =>
    badInput('BAD_ARGUMENTS', `Wrong arguments for ${name}: ${fault}.`, `It takes ${signature(found.tool)}.`)
  const fault = argumentFault(found.tool, args)
  if (fault) throw refuse(fault)
  let refused: Approval | undefined
  const answer: Approver = async (approval) => (await approve(approval)) || ((refused = approval), false)
  const result = await interruptible(
    running
      .asking(answer, (ticket) => running.probe.callTool({ name, args, cwd, ticket }))
      .catch(async (error: unknown) => {
        if (!running.hasStopped()) throw error
        await running.exited
        throw crashError(running.host, running.output(), 'crashed')
      }),
  )
  if (result.code === 'INVALID_ARGS') throw refuse(result.text.replace(/^(Error: )?(invalid arguments: )?/, ''))
  if (refused && result.isError)
    return { isError: true, refused, text: `${name} needs approval${refused.reason && `: ${refused.reason}`}` }
  const file = spillFile(result.text)
  const wholeText = file && unlessBroken(() => readFileSync(file, 'utf8'))
  return wholeText ? { ...result, wholeText } : result
}

interface ObjectSchema {
  properties?: Record<string, { type?: unknown }>
  required?: string[]
  additionalProperties?: unknown
}

/** The top level only. It catches what tools let through, a misspelt optional field above all. */
function argumentFault(tool: Tool, args: unknown): string | undefined {
  if (typeof args !== 'object' || args === null || Array.isArray(args)) return 'they must be a JSON object'
  const { properties, required = [], additionalProperties } = tool.parameters as ObjectSchema
  const unknown =
    properties && !additionalProperties ? Object.keys(args).filter((key) => !Object.hasOwn(properties, key)) : []
  const faults = [
    ...unknown.map((key) => `there is no field "${key}"`),
    ...required.filter((key) => !Object.hasOwn(args, key)).map((key) => `"${key}" is missing`),
  ]
  return faults.join(', and ') || undefined
}

function signature(tool: Tool): string {
  const { properties = {}, required = [] } = tool.parameters as ObjectSchema
  const fields = Object.entries(properties).map(
    ([key, { type }]) => `${key}${required.includes(key) ? '' : '?'}: ${type ?? 'any'}`,
  )
  return `{ ${fields.join(', ')} }`
}
