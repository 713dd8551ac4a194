import { mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Host } from '../host/host.ts'
import { hostModules } from '../host/survey.ts'
import { remove } from '../support/files.ts'

/** Links the host's packages where a tsconfig's `paths` finds their types. Nothing at run time uses the link. */
export function linkHostTypes(dir: string, host: Host): string {
  const link = join(dir, 'node_modules/.dsh-host')
  mkdirSync(dirname(link), { recursive: true })
  remove(link)
  symlinkSync(hostModules(host), link)
  return link
}
