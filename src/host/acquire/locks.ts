import { readFileSync, readdirSync } from 'node:fs'
import { packagePath } from '../../util/paths.ts'
import semver from '../../vendor/semver.ts'

export const HOST_PACKAGE = '@deepseek-ai/dsh'
export const HOST_SCOPE = '@deepseek-ai/'

/** The SHA-256 sums that a wheel, and the one program that it lacks, may have: one for each platform. */
export interface WheelLock {
  wheels: string[]
  landlockRun: string[]
}

/** What `npm run lock-host` writes to `dev/hosts/VERSION/host.json`. */
export interface HostLock {
  /** Absent where a pnpm lock stands beside the file. */
  sha256?: WheelLock
  /** The host's own packages, without their scope, by version. Peer ranges are judged by these before any download. */
  packages: Record<string, string[]>
}

/** Newest first. The first is the default. */
export function lockedVersions(): string[] {
  return semver.rsort(readdirSync(packagePath('dev/hosts')).filter((name) => semver.valid(name)))
}

export function defaultVersion(): string {
  return lockedVersions()[0] ?? ''
}

export function readHostLock(version: string): HostLock {
  return JSON.parse(readFileSync(packagePath('dev/hosts', version, 'host.json'), 'utf8'))
}

export function lockedPackages(version: string): Record<string, string> {
  const groups = Object.entries(readHostLock(version).packages)
  return Object.fromEntries(groups.flatMap(([at, names]) => names.map((name) => [HOST_SCOPE + name, at])))
}
