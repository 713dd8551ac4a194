import { existsSync } from 'node:fs'
import { FIRST_HOST } from '../host/adapter/traits.ts'
import { isIgnored } from '../host/inside/probe/read-view.ts'
import { FIRST_PARTY } from '../host/inside/observer/sources.ts'
import { asPreciseAs } from '../util/secrets.ts'
import { jsonText, writeText } from '../util/files.ts'
import { readStored } from '../util/validate.ts'
import * as z from '../vendor/zod.ts'
import { type Drift, driftBetween, withoutEcho } from './drift.ts'
import { type View, viewSchema } from './view.ts'

export const BASELINE_FILE = '.dsh-dev/surface.json'

const schema = z.strictObject({
  version: z.literal([1, 2]),
  /** The version of the host that it was taken on. Format 1 has none. */
  host: z.string().optional(),
  /** It has replaced one of format 1, and like that keeps the plugin on its host. */
  keepsHost: z.literal(true).optional(),
  ...viewSchema.shape,
  /**
   * What shows, or shows differently, only inside a session. The watcher opens none, since that would be
   * stored in the user's home: it passes over these, and a baseline that it wrote has no such list.
   */
  sessionOnly: z.array(z.string()).optional(),
})

export type Surface = Omit<z.infer<typeof schema>, 'version'>

export function readBaseline(path: string): Surface | undefined {
  return readStored(
    schema,
    path,
    'Restore it from version control, or write a new one with "dsh-dev surface --update".',
    2,
  )
}

export function writeBaseline(path: string, surface: Surface): void {
  const { host, keepsHost, ...view } = surface
  writeText(path, jsonText({ version: 2, host, keepsHost, ...view }))
}

function labelOf({ kind, name }: Drift): string {
  return `${kind} ${name}`
}

export function surfaceOf(inSessions: View, withoutSessions: View): Surface {
  return { ...inSessions, sessionOnly: [...new Set(driftBetween(withoutSessions, inSessions).map(labelOf))].toSorted() }
}

export function driftFromBaseline(baseline: Surface, now: Surface, ignoreTools: string[]): Drift[] {
  const unseen = baseline.sessionOnly && now.sessionOnly ? [] : (baseline.sessionOnly ?? now.sessionOnly ?? [])
  const isExempt = (drift: Drift): boolean =>
    unseen.includes(labelOf(drift)) || (drift.kind === 'tool' && isIgnored(drift.name, ignoreTools))
  return withoutEcho(driftBetween(baseline, asPreciseAs(baseline, now)).filter((drift) => !isExempt(drift)))
}

/** Where the baseline of a host stands when `mainPath` holds another host's. */
export function pathBeside(mainPath: string, hostVersion: string): string {
  return mainPath.replace(/(\.json)?$/, `.${hostVersion}$1`)
}

/** The preset that only the first hosts have. */
function hasFirstHostsPresets({ prompts }: View): boolean {
  return 'code' in prompts
}

/** The host that a baseline keeps its plugin on: one that the first release wrote does that. */
export function hostKeptBy(baseline: Surface): string | undefined {
  if (baseline.host) return baseline.keepsHost && baseline.host
  return hasFirstHostsPresets(baseline) ? FIRST_HOST : undefined
}

/** Whether `baseline` was taken on the host of `now`. Format 1 does not say, so the host's own tools have to. */
export function isOfSameHost(baseline: Surface, now: Surface): boolean {
  if (baseline.host) return baseline.host === now.host
  if (now.host === FIRST_HOST) return hasFirstHostsPresets(baseline)
  const isHostsChange = ({ source, kind, change }: Drift): boolean =>
    source === FIRST_PARTY && kind === 'tool' && change === 'changed'
  return (
    hasFirstHostsPresets(baseline) === hasFirstHostsPresets(now) && !driftBetween(baseline, now).some(isHostsChange)
  )
}

/** The file that holds, or is to hold, the baseline for the host of `now`. */
export function findBaseline(
  mainPath: string,
  now: Surface & { host: string },
  read: (path: string) => Surface | undefined = readBaseline,
): { path: string; baseline: Surface | undefined } {
  const beside = pathBeside(mainPath, now.host)
  const main = existsSync(beside) ? undefined : read(mainPath)
  const isMain = main ? isOfSameHost(main, now) : !existsSync(beside)
  return isMain ? { path: mainPath, baseline: main } : { path: beside, baseline: read(beside) }
}
