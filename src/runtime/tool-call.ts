// What holds for a call of a tool, by whichever route it is made.
import { readFileSync } from 'node:fs'
import { spillFile } from '../host/adapter/output.ts'
import type { Approval, Tool, ToolResult } from '../host/protocol/probe.ts'
import { type DevError, badInput, unlessBroken } from '../util/errors.ts'
import { nearest } from '../util/nearest.ts'

export function unknownTool(name: string, names: string[]): DevError {
  return badInput('UNKNOWN_TOOL', `There is no tool "${name}".`, `The nearest are ${nearest(name, names).join(', ')}.`)
}

export function wrongArguments(tool: Tool, fault: string): DevError {
  return badInput('BAD_ARGUMENTS', `Wrong arguments for ${tool.name}: ${fault}.`, `It takes ${signature(tool)}.`)
}

/** Throws if the host found the arguments wrong. `refused` is an approval that was asked for and not given. */
export function finalResult(tool: Tool, result: ToolResult, refused: Approval | undefined): ToolResult {
  if (result.code === 'INVALID_ARGS')
    throw wrongArguments(tool, result.text.replace(/^(Error: )?(invalid arguments: )?/, ''))
  if (refused && result.isError)
    return { isError: true, refused, text: `${tool.name} needs approval${refused.reason && `: ${refused.reason}`}` }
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
export function argumentFault(tool: Tool, args: unknown): string | undefined {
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
