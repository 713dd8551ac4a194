import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { jsonText, writeText } from '../../util/files.ts'
import { packagePath } from '../../util/paths.ts'
import { lockedVersions } from '../acquire/locks.ts'
import { type Host, type HostChoice, findHost } from '../host.ts'

/** How a method is called, as `2` or `1 async`: its required arguments, and whether it returns a promise. */
export type Shape = string

/** What plugins' host code, or their browser code, finds on a host. Names are joined by spaces. */
export interface SideOutline {
  /** The exports of each module, by its specifier without the scope. `*` stands for more that are not known. */
  modules: Record<string, string>
  /** The members that the catalogue lists, by service. */
  services: Record<string, Record<string, Shape>>
  /** What the code has beyond the catalogue, whole services included. */
  unlisted: Record<string, string>
  events: string[]
}

/** The names in a host's API, and nothing else: enough to judge a plugin with no host at hand. */
export interface Outline {
  version: string
  host: SideOutline
  page: SideOutline
  slots: string[]
  rows: string[]
  sessionEvents: string[]
}

export type Side = 'host' | 'page'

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
