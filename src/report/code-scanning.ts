import { existsSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { repositoryAround } from '../util/paths.ts'
import type { Finding } from './finding.ts'
import type { Suite } from './junit.ts'
import { printable } from './terminal.ts'

interface Located {
  suite: string
  finding: Finding
  /** From the root of the repository. */
  path: string
  line: number
}

/** What did not pass. Code scanning drops a result with no place, so such a one stands at the manifest. */
function located(suites: Suite[]): Located[] {
  return suites.flatMap(({ name, findings, dir = process.cwd() }) =>
    findings
      .filter(({ status }) => status === 'fail' || status === 'warn')
      .map((finding) => {
        const { file, line = 1 } =
          finding.file && existsSync(resolve(dir, finding.file)) ? finding : { file: 'package.json', line: 1 }
        return { suite: name, finding, line, path: relative(repositoryAround(dir) ?? dir, resolve(dir, file ?? '')) }
      }),
  )
}

function messageText({ detail, fix }: Finding): string {
  return printable(fix ? `${detail}\n${fix}` : detail)
}

/** What the manual says of a code. */
export interface CodeHelp {
  code: string
  means: string
  help: string
}

export function sarif(suites: Suite[], known: CodeHelp[]): object {
  const results = located(suites).map(({ suite, finding, path, line }) => ({
    ruleId: finding.code ?? finding.name,
    level: finding.status === 'fail' ? 'error' : 'warning',
    // Single braces would be placeholders.
    message: { text: messageText(finding).replace(/[{}]/g, '$&$&') },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: path.split('/').map(encodeURIComponent).join('/') },
          region: { startLine: line },
        },
      },
    ],
    ...(finding.waived && { suppressions: [{ kind: 'external', justification: printable(finding.waived) }] }),
    properties: { suite: printable(suite) },
  }))
  const rules = [...new Set(results.map(({ ruleId }) => ruleId))].map((id) => {
    const rule = known.find(({ code }) => code === id)
    return rule ? { id, shortDescription: { text: rule.means }, help: { text: rule.help } } : { id }
  })
  return { version: '2.1.0', runs: [{ tool: { driver: { name: 'dsh-dev', rules } }, results }] }
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function annotations(suites: Suite[]): string[] {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent)
  return located(suites)
    .filter(({ finding }) => !finding.waived)
    .map(({ suite, finding, path, line }) => {
      const file = escaped(path, /[%\r\n:,]/g)
      const title = escaped(printable(`${finding.code ?? finding.name} (${suite})`), /[%\r\n:,]/g)
      return `::${finding.status === 'fail' ? 'error' : 'warning'} file=${file},line=${line},title=${title}::${escaped(messageText(finding), /[%\r\n]/g)}`
    })
}
