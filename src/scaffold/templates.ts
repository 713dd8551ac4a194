import { readFileSync, readdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import { defaultVersion } from '../host/acquire/locks.ts'
import { packagePath } from '../util/paths.ts'

export const VENDORED = 'vendor/dsh-dev-platform.tgz'
export const WORKFLOW = '.github/workflows/ci.yml'

/** npm leaves some dot files out of a package, so templates spell the dot as an underscore. */
export function readTemplate(name: string): Record<string, string> {
  const root = packagePath('templates', name)
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  return Object.fromEntries(
    files.map(({ parentPath, name: file }) => [
      relative(root, join(parentPath, file)).replace(/^_/, '.'),
      readFileSync(join(parentPath, file), 'utf8'),
    ]),
  )
}

/** The templates call themselves dsh-my-plugin. */
export function filledIn(text: string, name: string, host: string = defaultVersion()): string {
  return text
    .replace(/(dsh-)?my-plugin/g, (_, prefix) => (prefix ? name : name.replace(/^dsh-/, '')))
    .replace('DEFAULT_HOST', host)
    .replace('YEAR', String(new Date().getFullYear()))
}
