import { existsSync } from 'node:fs'
import { FIRST_HOST } from '../host/adapter/traits.ts'
import { isIgnored } from '../host/inside/probe/read-view.ts'
import { FIRST_PARTY } from '../host/inside/observer/sources.ts'
import { hasFingerprints, stripFingerprints } from '../util/secrets.ts'
import { jsonText, writeText } from '../util/files.ts'
import { readStored } from '../util/validate.ts'
import * as z from '../vendor/zod.ts'
import { type Drift, driftBetween, withoutEcho } from './drift.ts'
import { type View, viewSchema } from './view.ts'

export const BASELINE_FILE = '.dsh-dev/surface.json'

/** The view of one host, as it is now or as a baseline has it. */
export interface Surface extends View {
  /** The version of the host that it was taken on, if that is known. */
  host?: string | undefined
  /** The plugin stays on that host until the author names another. */
  keepsHost?: true | undefined
  /**
   * What shows, or shows differently, only inside a session. The drift watcher opens no session, since that would be
   * stored in the user's home. So it skips these, and a baseline that it wrote has no such list.
   */
  sessionOnly?: string[] | undefined
  /** Set by `readBaseline` if the file does not name its host. `host` is then a guess, or absent. */
  isHostGuessed?: boolean
  /** Set by `readBaseline` if no secret in the file has a fingerprint. */
  lacksFingerprints?: boolean
}

const FORMAT = 2

const fileSchema = z.strictObject({
  version: z.literal([1, FORMAT]),
  host: z.string().optional(),
  keepsHost: z.literal(true).optional(),
  ...viewSchema.shape,
  sessionOnly: z.array(z.string()).optional(),
})

export function readBaseline(path: string): Surface | undefined {
  const nextStep = 'Restore it from version control, or write a new one with "dsh-dev surface --update".'
  const file = readStored(fileSchema, path, nextStep, FORMAT)
  if (!file) return undefined
  const { version: _version, ...stored } = file
  const baseline = { ...stored, lacksFingerprints: !hasFingerprints(stored) }
  if (baseline.host) return baseline

  // Format 1 names no host. Its plugin was written for the first host, unless the presets show a later one.
  if (!hasCodePreset(baseline)) return { ...baseline, isHostGuessed: true }
  return { ...baseline, host: FIRST_HOST, keepsHost: true, isHostGuessed: true }
}

export function writeBaseline(path: string, surface: Surface): void {
  const { host, keepsHost, isHostGuessed: _isGuessed, lacksFingerprints: _lacks, ...view } = surface
  writeText(path, jsonText({ version: FORMAT, host, keepsHost, ...view }))
}

function labelOf({ kind, name }: Drift): string {
  return `${kind} ${name}`
}

export function surfaceOf(inSessions: View, withoutSessions: View): Surface {
  return { ...inSessions, sessionOnly: [...new Set(driftBetween(withoutSessions, inSessions).map(labelOf))].toSorted() }
}

export function driftFromBaseline(baseline: Surface, now: Surface, ignoreTools: string[]): Drift[] {
  // What shows only in a session can be compared only if both were taken with sessions.
  const bothHadSessions = baseline.sessionOnly !== undefined && now.sessionOnly !== undefined
  const unseen = bothHadSessions ? [] : (baseline.sessionOnly ?? now.sessionOnly ?? [])
  const isExempt = (drift: Drift): boolean =>
    unseen.includes(labelOf(drift)) || (drift.kind === 'tool' && isIgnored(drift.name, ignoreTools))
  const comparable = baseline.lacksFingerprints ? stripFingerprints(now) : now
  return withoutEcho(driftBetween(baseline, comparable).filter((drift) => !isExempt(drift)))
}

/** Where the baseline of a host stands when `mainPath` holds another host's. */
export function pathBeside(mainPath: string, hostVersion: string): string {
  return mainPath.replace(/(\.json)?$/, `.${hostVersion}$1`)
}

/** Later hosts call this preset `ptc`. */
function hasCodePreset({ prompts }: View): boolean {
  return 'code' in prompts
}

/** The host that a baseline keeps its plugin on, if it does. */
export function hostKeptBy(baseline: Surface): string | undefined {
  return baseline.keepsHost ? baseline.host : undefined
}

/** Whether `baseline` was taken on the host of `now`. */
export function isOfSameHost(baseline: Surface, now: Surface): boolean {
  if (!baseline.isHostGuessed || now.host === FIRST_HOST) return baseline.host === now.host
  // It may be from a dsh of the user's own. The same host has the same presets and first-party tools.
  const isHostToolChanged = ({ source, kind, change }: Drift): boolean =>
    source === FIRST_PARTY && kind === 'tool' && change === 'changed'
  return hasCodePreset(baseline) === hasCodePreset(now) && !driftBetween(baseline, now).some(isHostToolChanged)
}

/** The file that holds, or is to hold, the baseline for the host of `now`. */
export function findBaseline(
  mainPath: string,
  now: Surface & { host: string },
  read: (path: string) => Surface | undefined = readBaseline,
): { path: string; baseline: Surface | undefined } {
  const beside = pathBeside(mainPath, now.host)
  if (!existsSync(beside)) {
    const main = read(mainPath)
    if (!main || isOfSameHost(main, now)) return { path: mainPath, baseline: main }
  }
  return { path: beside, baseline: read(beside) }
}
