import { delimiter, resolve } from 'node:path'
import { shellWord } from '../report/terminal.ts'
import { cachePath } from '../util/paths.ts'

/** Commands for the user to type, as they are printed. */
export function nextSteps(commands: string[]): string {
  return ['Next:', '', ...[...privateNodeStep(), ...commands].map((command) => `  ${command}`)].join('\n')
}

/** scripts/dsh-dev puts its own Node first on PATH when the user's is too old. The user's shell needs that one too. */
function privateNodeStep(): string[] {
  const folder = cachePath('node24/bin')
  const [first = ''] = (process.env.PATH ?? '').split(delimiter)
  return resolve(first) === folder ? [`export PATH=${shellWord(folder)}:"$PATH"`] : []
}
