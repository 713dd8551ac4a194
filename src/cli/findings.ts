import { Exit } from '../support/errors.ts'
import { jsonText } from '../support/files.ts'
import { type Finding, hasFailure } from '../support/report.ts'
import { indent, paint, printable } from '../support/terminal.ts'
import type { OutputFlags } from './output.ts'

const MARKS = {
  ok: ['green', 'ok  '],
  warn: ['yellow', 'warn'],
  fail: ['red', 'FAIL'],
  skipped: ['gray', 'skip'],
} as const

export function findingsText(findings: Finding[]): string {
  const width = Math.min(28, Math.max(...findings.map(({ name }) => name.length)))
  const lines = findings.map(({ name, status, detail, fix }) => {
    const [colour, mark] = MARKS[status]
    const [first, ...more] = printable(fix ? `${detail}\nFix: ${fix}` : detail).split('\n')
    return [
      `${paint(colour, mark)}  ${printable(name).padEnd(width)}  ${first}`,
      ...more.map((line) => indent(line, ' '.repeat(width + 8))),
    ].join('\n')
  })
  return lines.join('\n')
}

/** Prints findings, and makes the command fail if one of them did. */
export function printFindings(flags: OutputFlags, findings: Finding[], data: object = {}): void {
  const ok = !hasFailure(findings)
  process.stdout.write(flags.json ? jsonText({ ok, ...data, findings }) : `${findingsText(findings)}\n`)
  if (!ok) process.exitCode = Exit.failed
}
