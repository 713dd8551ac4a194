import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { jsonText, writeText } from '../../util/files.ts'
import { packagePath } from '../../util/paths.ts'
import { lockedVersions } from '../acquire/locks.ts'
import { type Host, type HostChoice, findHost } from '../host.ts'
import type { Outline, SideOutline } from './outline-types.ts'

export type * from './outline-types.ts'

export function lockedOutlinePath(version: string): string {
  return packagePath('dev/hosts', version, 'outline.json')
}

export function lockedOutline(version: string): Outline {
  return JSON.parse(readFileSync(lockedOutlinePath(version), 'utf8'))
}

export async function outlineOf(host: Host): Promise<Outline> {
  if (host.isLocked) return lockedOutline(host.version)
  const path = join(host.surveyDir, 'outline.json')
  if (!existsSync(path)) writeText(path, jsonText(await (await import('./read-outline.ts')).readOutline(host)))
  return JSON.parse(readFileSync(path, 'utf8'))
}

/** Every service that the host's code can provide, though a profile may not have it. */
export function serviceNames({ services, unlisted }: SideOutline): string[] {
  return Object.keys({ ...services, ...unlisted })
}

/** A locked host is not even downloaded for this. */
export async function outlineOfChoice(choice: HostChoice): Promise<Outline> {
  const { bin, version = '' } = choice
  return !bin && lockedVersions().includes(version) ? lockedOutline(version) : outlineOf(await findHost(choice))
}
