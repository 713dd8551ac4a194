import type { Rule } from '../../src/rules/rule.ts'
import { RULES } from '../../src/rules/stages.ts'

const HEADINGS: Record<Rule['subject'], string> = {
  api: "The host's API: compat and check",
  package: 'The package: check',
  running: 'The running plugin: check',
  surface: 'What the model reads: surface and corpus',
}

const INTRODUCTION = `# Findings

A gate prints each finding with its cause, its place, a mend and a code. The code is also in \`--json\`, \`--junit\` and \`--sarif\`.

An error fails the gate, and a warning does not. The tables give each code's usual level. Where the plugin may have meant what was found, an error is reported as a warning.

A code that is marked * can be [waived](publish.md#check-it-first). The others cannot, because they stop the gate before it has tried enough for a pass to mean anything.

What a gate could not look at is "not checked", and never "ok". In \`--json\`, that line lists its codes under \`notChecked\`. If the host or the machine is the cause, the gate exits 3.

\`npm run reference\` writes this page from the rules.`

export function findingsPage(): string {
  const tables = Object.entries(HEADINGS).map(([subject, heading]) => {
    const rows = RULES.filter((rule) => rule.subject === subject).map(
      ({ code, waivable, severity, means, help }) =>
        `| \`${code}\`${waivable ? '*' : ''} | ${severity} | ${means} | ${help} |`,
    )
    return [`## ${heading}\n`, '| Code | Level | Means | Mend |', '|---|---|---|---|', ...rows].join('\n')
  })
  return `${[INTRODUCTION, ...tables].join('\n\n')}\n`
}

export function waivableCodes(): string[] {
  return RULES.filter(({ waivable }) => waivable).map(({ code }) => code)
}

export function waivableModule(): string {
  const lines = waivableCodes().map((code) => `  '${code}',\n`)
  return `// "npm run reference" writes this from the rules, so that reading dsh-dev.yml does not have to load them.

/** The findings that dsh-dev.yml may waive. */
export const WAIVABLE: string[] = [
${lines.join('')}]
`
}
