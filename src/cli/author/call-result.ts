import type { Approval, ToolResult } from '../../host/protocol/probe.ts'
import { replacedHost } from '../../host/replacement.ts'
import { confirm } from '../../report/confirm.ts'
import { escapeControls, printable, progress } from '../../report/terminal.ts'
import { Exit, badInput, failed, messageOf } from '../../util/errors.ts'
import type { OutputFlags } from '../output.ts'

export interface CallFlags extends OutputFlags {
  plugin?: string[]
  hostVersion?: string
  approve?: boolean
}

export function parseArguments(tool: string, json = '{}'): unknown {
  try {
    return JSON.parse(json)
  } catch (error) {
    throw badInput(
      'BAD_JSON',
      `The argument is not valid JSON: ${messageOf(error)}`,
      `Quote it for the shell, as in: dsh-dev call ${tool} '{"name": "value"}'`,
    )
  }
}

export function approverOf({ approve }: CallFlags): (approval: Approval) => Promise<boolean> | boolean {
  return ({ tool, reason }) =>
    approve ?? confirm(printable(`${tool} asks for approval${reason && `: ${reason}`}\nAllow it once?`))
}

/** `result` is without secrets already. */
export function printCallResult(flags: CallFlags, result: ToolResult): void {
  if (result.refused) throw failed('NEEDS_APPROVAL', result.text, 'Pass --approve to allow it.')
  const { wholeText = result.text } = result
  if (wholeText !== result.text)
    progress(
      `This is the whole result. Of its ${wholeText.length} characters, a model would get ${result.text.length}.`,
    )
  const text = wholeText.replace(/\n$/, '')
  const data = { ok: !result.isError, text: wholeText, value: result.value, replacedHost: replacedHost() }
  // A program that reads the result gets its control characters as they are.
  const shown = process.stdout.isTTY ? escapeControls(text) : text
  process.stdout.write(`${flags.json ? JSON.stringify(data, undefined, 2) : shown}\n`)
  if (result.isError) process.exitCode = Exit.failed
}
