import type { Finding } from './finding.ts'
import type { Suite } from './junit.ts'
import { indent, paint, printable } from './terminal.ts'

const MARKS = {
  ok: ['green', 'ok  '],
  warn: ['yellow', 'warn'],
  fail: ['red', 'FAIL'],
  skipped: ['gray', 'skip'],
} as const

export function findingsText(findings: Finding[]): string {
  const width = Math.min(28, Math.max(...findings.map(({ name }) => name.length)))
  const lines = findings.map(({ name, status, detail, fix, code, waived }) => {
    const tag = code ? ` [${code}]` : ''
    const advice = waived ? `\nWaived: ${waived}${tag}` : fix ? `\nFix: ${fix}${tag}` : tag
    const [colour, mark] = MARKS[status]
    const [first, ...more] = printable(detail + advice).split('\n')
    return [
      `${paint(colour, mark)}  ${printable(name).padEnd(width)}  ${first}`,
      ...more.map((line) => indent(line, ' '.repeat(width + 8))),
    ].join('\n')
  })
  return lines.join('\n')
}

/** One column a host, and below it the details of what did not pass. */
export function hostTable(shared: Finding[], hosts: Suite[]): string {
  const names = [...new Set(hosts.flatMap(({ findings }) => findings.map(({ name }) => name)))]
  const width = Math.max(18, ...names.map((name) => printable(name).length)) + 2
  const row = (head: string, cells: string[]): string =>
    `${printable(head).padEnd(width)}${cells.map((cell) => cell.padEnd(16)).join('')}`.trimEnd()
  const cell = (findings: Finding[], name: string): string => {
    const matching = findings.filter((finding) => finding.name === name)
    const worst =
      matching.find(({ status }) => status === 'fail') ?? matching.find(({ status }) => status !== 'ok') ?? matching[0]
    return worst ? MARKS[worst.status][1] : '-'
  }
  const troubles = hosts.flatMap(({ name, findings }) => {
    return findings
      .filter(({ fix, status, isNews, isMachinesFault }) => fix ?? (isNews || isMachinesFault || status === 'fail'))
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
