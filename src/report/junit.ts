import type { Finding } from './finding.ts'
import { escapeMarkup } from './markup.ts'

export interface Suite {
  name: string
  findings: Finding[]
  /** The plugin's folder, from which the findings name their files. */
  dir?: string
}

export function junitXml(suites: Suite[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${suites.map(suiteXml).join('')}</testsuites>\n`
}

function suiteXml({ name, findings }: Suite): string {
  const count = (status: Finding['status']): number => findings.filter((finding) => finding.status === status).length
  const cases = findings.map((finding) => {
    return `    <testcase classname="${escapeMarkup(name)}" name="${escapeMarkup(finding.name)}">${outcomeXml(finding)}</testcase>\n`
  })
  const totals = `tests="${findings.length}" failures="${count('fail')}" skipped="${count('skipped')}"`
  return `  <testsuite name="${escapeMarkup(name)}" ${totals}>\n${cases.join('')}  </testsuite>\n`
}

function outcomeXml({ status, detail, fix, code }: Finding): string {
  const message = escapeMarkup(detail.split('\n')[0] ?? '')
  const isCoded = code !== undefined && status !== 'ok'
  const body = escapeMarkup([detail, fix, isCoded && `[${code}]`].filter(Boolean).join('\n'))
  const type = isCoded ? ` type="${escapeMarkup(code)}"` : ''
  if (status === 'fail') return `<failure message="${message}"${type}>${body}</failure>`
  return status === 'skipped' ? `<skipped message="${message}"/>` : `<system-out>${body}</system-out>`
}
