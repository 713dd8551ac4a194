import { Exit, messageOf } from '../support/errors.ts'
import { jsonText, writeText } from '../support/files.ts'
import { type Suite, junitXml } from '../support/junit.ts'
import { userPath } from '../support/paths.ts'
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

/** One column a host, and below it the details of what did not pass. */
export function hostTable(shared: Finding[], hosts: Suite[]): string {
  const names = [...new Set(hosts.flatMap(({ findings }) => findings.map(({ name }) => name)))]
  const width = Math.max(18, ...names.map((name) => printable(name).length)) + 2
  const row = (head: string, cells: string[]): string =>
    `${printable(head).padEnd(width)}${cells.map((cell) => cell.padEnd(16)).join('')}`.trimEnd()
  const cell = (findings: Finding[], name: string): string => {
    const matching = findings.filter((finding) => finding.name === name)
    const worst = matching.find(({ status }) => status !== 'ok') ?? matching[0]
    return worst ? MARKS[worst.status][1] : '-'
  }
  const troubles = hosts.flatMap(({ name, findings }) => {
    return findings
      .filter(({ fix, status, isNews }) => fix ?? (isNews || status === 'fail'))
      .map((finding) => ({ ...finding, name: `${name} ${finding.name}` }))
  })
  const table = [
    row(
      '',
      hosts.map(({ name }) => name),
    ),
    ...names.map((name) =>
      row(
        name,
        hosts.map(({ findings }) => cell(findings, name)),
      ),
    ),
  ]
  return [findingsText(shared), table.join('\n'), findingsText(troubles)].filter(Boolean).join('\n\n')
}

export interface GateFlags extends OutputFlags {
  junit?: string
}

export function writeJunitError(path: string, name: string, error: unknown): void {
  writeText(userPath(path), junitXml([{ name, findings: [{ name, status: 'fail', detail: messageOf(error) }] }]))
}

/** Prints a gate's result, writes its JUnit file, and sets the exit status. */
export function finishGate(flags: GateFlags, suites: Suite[], text: string, data: object): void {
  const failures = suites.flatMap(({ findings }) => findings).filter(({ status }) => status === 'fail')
  if (flags.junit) writeText(userPath(flags.junit), junitXml(suites))
  process.stdout.write(flags.json ? jsonText({ ok: failures.length === 0, ...data }) : `${text}\n`)
  if (failures.length > 0)
    process.exitCode = failures.every((finding) => finding.isMachinesFault) ? Exit.machineLacks : Exit.failed
}
