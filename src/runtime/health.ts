// Looks for the mistakes about which DSH prints nothing, and goes on. The rules judge what this finds.
import type { Remote } from '../host/protocol/channel.ts'
import type { MissingHook } from '../host/protocol/hooks.ts'
import type { InactiveRow, LogLine, ProbeMethods, UnknownKey } from '../host/protocol/probe.ts'
import { type Plugin, rowIdsOf } from '../project/plugin.ts'
import type { Settings } from '../project/settings.ts'
import { authorPlace, withoutStack } from '../report/location.ts'
import type { Place } from '../report/place.ts'
import { untilNone } from '../util/poll.ts'
import { describeInactive, inactivePlace } from './readiness.ts'

/** A row, or a part of one, that has not become active. */
export interface Inactive {
  description: string
  /** `part` is what one of the plugin's rows has started inside itself. */
  kind: 'row' | 'part'
  isLoading: boolean
  place?: Place | undefined
}

export interface Health {
  inactive: Inactive[]
  unknownKeys: UnknownKey[]
  missingHooks: MissingHook[]
}

export interface LoggedError {
  /** With its row, and without its stack. */
  text: string
  place?: Place | undefined
}

/** How long a service may come late, as when another plugin provides it after its own start. */
const LATE_SERVICE_MS = 1000

type Probe = Remote<ProbeMethods>

/** Waits until all that the plugins have started is active, or has had its time. */
export async function healthOf(probe: Probe, plugins: readonly Plugin[], settings: Settings): Promise<Health> {
  const rowIds = plugins.flatMap(rowIdsOf)
  const isOptional = ({ missing, isNested }: InactiveRow): boolean =>
    isNested === true && missing.some((service) => settings.optionalServices.includes(service))
  // A part that has failed is logged, with its cause, and so is among the logged errors.
  const askParts = async (): Promise<InactiveRow[]> =>
    (await probe.inactiveParts(rowIds)).filter((part) => part.state !== 'failed' && !isOptional(part))
  // A row may come at any time: older hosts add their reloader just after they have printed the URL.
  const inactive =
    (await stayingInactive('part', askParts, settings)) ??
    (await stayingInactive('row', () => probe.inactiveRows(), settings))
  return {
    inactive: inactive ? [inactive] : [],
    unknownKeys: await probe.unknownConfigKeys(rowIds),
    missingHooks: await probe.missingHooks(),
  }
}

/** What is still loading gets the time of a start, and what waits gets a moment. */
async function stayingInactive(
  kind: Inactive['kind'],
  ask: () => Promise<InactiveRow[]>,
  { startTimeoutMs }: Settings,
): Promise<Inactive | undefined> {
  const rows = await untilNone(ask, (found) => (found.some(isLoading) ? startTimeoutMs : LATE_SERVICE_MS), 25)
  if (rows.length === 0) return undefined
  return { kind, description: describeInactive(rows), isLoading: rows.some(isLoading), place: inactivePlace(rows) }
}

function isLoading({ state }: InactiveRow): boolean {
  return state === 'importing' || state === 'starting'
}

export function logText({ rowId, text }: LogLine): string {
  return `[${rowId ?? 'host'}] ${withoutStack(text)}`
}

export function errorsIn(logs: LogLine[]): LoggedError[] {
  return logs
    .filter(({ level }) => level === 'error')
    .map((line) => ({ text: logText(line), place: authorPlace(line.text) }))
}
