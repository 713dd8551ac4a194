import { type Plugin, rowIdsOf } from '../project/plugin.ts'
import type { Settings } from '../project/settings.ts'
import type { Remote } from '../host/protocol/channel.ts'
import type { InactiveRow, LogLine, ProbeMethods } from '../host/protocol/probe.ts'
import { withoutStack } from '../report/location.ts'
import { type DevError, failed } from '../util/errors.ts'
import { nearest } from '../util/nearest.ts'
import { untilNone } from '../util/poll.ts'
import { describeInactive } from './readiness.ts'

// The mistakes about which DSH prints nothing, and goes on.

/** How long a service may come late, as when another plugin provides it after its own start. */
const LATE_SERVICE_MS = 1000

type Probe = Remote<ProbeMethods>

/** The one idea of healthy: all that the plugins have started is active, and their config fits their schemas. */
export async function healthOf(probe: Probe, plugins: readonly Plugin[], settings: Settings): Promise<DevError[]> {
  const rowIds = plugins.flatMap(rowIdsOf)
  const faults = [
    (await inactivePart(probe, rowIds, settings)) ?? (await inactiveRow(probe, settings)),
    await unknownConfigKey(probe, rowIds),
  ]
  return faults.filter((fault) => fault !== undefined)
}

/** What is still loading gets the time of a start, and what waits gets a moment. */
function stayingInactive(ask: () => Promise<InactiveRow[]>, { startTimeoutMs }: Settings): Promise<InactiveRow[]> {
  return untilNone(ask, (rows) => (rows.some(isLoading) ? startTimeoutMs : LATE_SERVICE_MS), 25)
}

function isLoading({ state }: InactiveRow): boolean {
  return state === 'importing' || state === 'starting'
}

/** A row may come at any time: older hosts add their reloader just after they have printed the URL. */
async function inactiveRow(probe: Probe, settings: Settings): Promise<DevError | undefined> {
  const rows = await stayingInactive(() => probe.inactiveRows(), settings)
  return rows.length > 0
    ? failed('NOT_ACTIVE', `${describeInactive(rows)}.`, 'Correct that row, or the service that it waits for.')
    : undefined
}

/** Waits until all that the plugin has started inside itself is active. Returns what is wrong if it never is. */
async function inactivePart(probe: Probe, rowIds: string[], settings: Settings): Promise<DevError | undefined> {
  const isOptional = ({ missing, isNested }: InactiveRow): boolean => {
    return isNested === true && missing.some((service) => settings.optionalServices.includes(service))
  }
  // A nested failure is logged, with its cause, and so is reported as an error that was swallowed.
  const ask = async (): Promise<InactiveRow[]> =>
    (await probe.inactiveParts(rowIds)).filter((part) => part.state !== 'failed' && !isOptional(part))
  const parts = await stayingInactive(ask, settings)
  if (parts.length === 0) return undefined
  const nextStep = parts.some(isLoading)
    ? 'Make it return.'
    : "Correct the service's name, or list it under optionalServices in dsh-dev.yml."
  return failed('NOT_ACTIVE', `${describeInactive(parts)}.`, nextStep)
}

async function unknownConfigKey(probe: Probe, rowIds: string[]): Promise<DevError | undefined> {
  const [unknown] = await probe.unknownConfigKeys(rowIds)
  if (!unknown) return undefined
  const nextStep =
    unknown.known.length > 0 ? `The nearest keys are ${nearest(unknown.key, unknown.known).join(', ')}.` : 'Remove it.'
  return failed(
    'UNKNOWN_CONFIG_KEY',
    `invalid config: the row "${unknown.rowId}" has no key "${unknown.key}".`,
    nextStep,
  )
}

export function logText({ rowId, text }: LogLine): string {
  return `[${rowId ?? 'host'}] ${withoutStack(text)}`
}

export function swallowedError(logs: LogLine[]): DevError | undefined {
  const errors = [...new Set(logs.filter((line) => line.level === 'error').map(logText))]
  if (errors.length === 0) return undefined
  return failed(
    'SWALLOWED_ERROR',
    `The host swallowed an error: ${errors.slice(0, 3).join('; ')}`,
    'Handle that error, or log it as a warning if it is expected. Users see nothing, only a plugin that does not work.',
  )
}
