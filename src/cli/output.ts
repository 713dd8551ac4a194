import { replacedHost } from '../host/replacement.ts'
import { redactor } from '../report/redactor.ts'
import { printable } from '../report/terminal.ts'
import { jsonText } from '../util/files.ts'

export interface OutputFlags {
  json?: boolean
}

/** Prints a command's result on stdout: `data` for programs, or `lines` for people. */
export function printResult(flags: OutputFlags, data: object, lines: (string | false | undefined)[]): void {
  const text = lines.filter((line) => typeof line === 'string').join('\n')
  process.stdout.write(flags.json ? resultJson(data) : `${printable(text)}\n`)
}

/** A command's result for programs. */
export function resultJson(data: object): string {
  return jsonText(redactor.redactDeep({ ...data, replacedHost: replacedHost() }))
}
