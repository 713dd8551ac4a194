import { delimiter, relative, resolve } from 'node:path'
import { shellWord } from '../../report/terminal.ts'
import { cachePath, isInside } from '../../util/paths.ts'

/** The commands for the user to type in `dir`, after those that get their shell there. */
export function nextSteps(dir: string, commands: string[]): string {
  const steps = [...privateNodeStep(), ...enterStep(dir), ...commands]
  return ['Next:', '', ...steps.map((step) => `  ${step}`)].join('\n')
}

/** Never a path with `..`, which a shell resolves differently in a folder that it has reached through a link. */
function enterStep(dir: string): string[] {
  const path = isInside('.', dir) ? relative('.', dir).replace(/^-/, './-') : dir
  return path === '' ? [] : [`cd ${shellWord(path)}`]
}

/** scripts/dsh-dev puts its own Node first on PATH when the user's is too old. The user's shell needs that one too. */
function privateNodeStep(): string[] {
  const folder = cachePath('node26/bin')
  const [first = ''] = (process.env.PATH ?? '').split(delimiter)
  return resolve(first) === folder ? [`export PATH=${shellWord(folder)}:"$PATH"`] : []
}
