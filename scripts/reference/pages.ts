import type { Command, Option } from 'commander'
import { program } from '../../src/cli/program.ts'
import { configJsonSchema } from '../../src/project/config-file.ts'
import { jsonText } from '../../src/util/files.ts'
import { findingsPage, waivableCodes, waivableModule } from './findings.ts'

function flagRow({ flags, description, argChoices, defaultValue }: Option): string {
  const more = `${argChoices ? `: ${argChoices.join(', ')}` : ''}${typeof defaultValue === 'string' ? ` (${defaultValue})` : ''}`
  return `| \`${flags}\` | ${description}${more} |`
}

function sections(command: Command, above: string): string[] {
  const name = `${above}${command.name()}`
  if (command.commands.length > 0) return command.commands.flatMap((one) => sections(one, `${name} `))
  const summary = command.description().replace(/^./, (first) => first.toUpperCase())
  if (!summary) return []
  const table = command.options.length > 0 ? ['\n| Flag | Is |\n|---|---|', ...command.options.map(flagRow)] : []
  return [[`## ${name}\n\n\`dsh-dev ${name} ${command.usage()}\`: ${summary}.`, ...table].join('\n')]
}

export function generatedFiles(): Record<string, string> {
  const head =
    '# Commands\n\n`npm run reference` writes this page from the code. What stands in parentheses is used when the flag is left out.'
  return {
    'docs/cli.md': `${[head, ...program.commands.flatMap((command) => sections(command, ''))].join('\n\n')}\n`,
    'docs/findings.md': findingsPage(),
    'src/project/waivable.ts': waivableModule(),
    'dsh-dev.schema.json': jsonText(configJsonSchema(waivableCodes())),
  }
}
