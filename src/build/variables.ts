import { readFileSync } from 'node:fs'
import { basename, relative } from 'node:path'
import type { Package } from '../project/plugin.ts'
import { unlessBroken } from '../util/errors.ts'
import { buildCommands } from './inputs.ts'

const NAME = /[A-Z_][A-Z\d_]*\b/.source
const IN_SHELL = new RegExp(String.raw`(?<=\$\{?)${NAME}`, 'g')
const IN_SCRIPT = new RegExp(
  String.raw`(?<=\benv(\??\.|\[['"\x60]))${NAME}|\b${NAME}(?=[^{}]*\}\s*=\s*process\.env\b)`,
  'g',
)
/** In `src/`, `process.env` is read when the plugin runs. */
const IN_SOURCE = new RegExp(String.raw`(?<=\bimport\.meta\.env\.)${NAME}`, 'g')
/** These differ between two ways to start one command, or between the workers of one run of the tests. */
const PER_PROCESS = /^(_|PATH|(OLD)?PWD|INIT_CWD|VITEST\w*|TEST_\w+_INDEX)$/

/** The environment variables that a package's build commands and scripts name, with their values. */
export function buildVariables({ dir, manifest }: Package, files: string[]): [string, string | undefined][] {
  const inFiles = files.flatMap((file) => {
    const pattern = patternFor(relative(dir, file))
    return (pattern && unlessBroken(() => readFileSync(file, 'latin1'))?.match(pattern)) ?? []
  })
  const inCommands = buildCommands(manifest).flatMap((command) => [
    ...(command.match(IN_SHELL) ?? []),
    ...(command.match(IN_SCRIPT) ?? []),
  ])
  return [...new Set([...inCommands, ...inFiles])]
    .filter((name) => !PER_PROCESS.test(name))
    .map((name) => [name, process.env[name]])
}

function patternFor(file: string): RegExp | undefined {
  if (file.endsWith('.sh')) return IN_SHELL
  if (!/\.[cm]?[jt]sx?$/.test(file) || /^(playwright|vitest)\./.test(basename(file))) return undefined
  return /(^|\/)src\//.test(file) ? IN_SOURCE : IN_SCRIPT
}
