// The host that stands in for a dsh of the user's own which cannot serve a command.
import { statSync } from 'node:fs'
import { progress } from '../report/terminal.ts'
import { codeOf, messageOf } from '../util/errors.ts'
import { writeText } from '../util/files.ts'
import { cachePath } from '../util/paths.ts'
import semver from '../vendor/semver.ts'
import { lockedVersions } from './acquire/locks.ts'

export interface Replaceable {
  /** The locked hosts that the plugin's ranges allow. */
  allowed: string[]
}

interface UnfitHost {
  dsh: string
  /** Absent if it did not say. */
  version: string | undefined
  error: unknown
}

/** What a command's JSON says of it, as `replacedHost`. */
export interface ReplacedHost {
  dsh: string
  version: string | null
  reason: string
  usedVersion: string
}

/** The codes of the errors that say that the host is at fault, and not the machine or the input. */
const HOST_FAULTS = ['HOST_UNUSABLE', 'HOST_PACKED', 'HOST_UNSUPPORTED', 'FEATURE_UNSUPPORTED']
const UNAVAILABLE = ['HOST_UNAVAILABLE', 'HOST_VERSION_UNKNOWN']
const RETRY_AFTER_MS = 24 * 3600_000

let replaced: ReplacedHost | undefined

export function replacedHost(): ReplacedHost | undefined {
  return replaced
}

/** Gets the nearest host that can serve, and says so. `get` throws for one that cannot. */
export async function replacementFor<Host extends { version: string }>(
  { dsh, version, error }: UnfitHost,
  { allowed }: Replaceable,
  get: (version: string) => Promise<Host>,
): Promise<Host> {
  if (!HOST_FAULTS.includes(codeOf(error) ?? '')) throw error
  // Where only the packaging is in the way, the same version will do.
  const same = version && codeOf(error) === 'HOST_PACKED' ? await unlessUnfit(version, get) : undefined
  const host = same ?? (await get(nearestVersion(version, allowed.length > 0 ? allowed : lockedVersions())))
  const reason = messageOf(error).replace(/\s*\n\s*/g, ' ')
  if (replaced?.usedVersion !== host.version) progress(`Using DSH ${host.version} in place of ${dsh}. ${reason}`)
  replaced = { dsh, version: version ?? null, reason, usedVersion: host.version }
  return host
}

/** Of versions that are listed newest first: the newest that is not above `wanted`, else the oldest. */
export function nearestVersion(wanted: string | undefined, versions: string[]): string {
  return versions.find((version) => !wanted || semver.lte(version, wanted)) ?? versions.at(-1) ?? ''
}

/** A version that cannot be had is not asked for again that day: each try takes seconds. */
async function unlessUnfit<Host>(version: string, get: (version: string) => Promise<Host>): Promise<Host | undefined> {
  const note = cachePath('registry', `no-host-${version}`)
  const notedAt = statSync(note, { throwIfNoEntry: false })?.mtimeMs ?? 0
  if (Date.now() - notedAt < RETRY_AFTER_MS) return undefined
  try {
    return await get(version)
  } catch (error) {
    const code = codeOf(error) ?? ''
    if (UNAVAILABLE.includes(code)) writeText(note, '')
    else if (!HOST_FAULTS.includes(code)) throw error
    return undefined
  }
}
