import { setTimeout as sleep } from 'node:timers/promises'
import type { InactiveRow, LogLine } from '../in-host/protocol.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { insertedRows } from '../plugin/rows.ts'
import { type DevError, failed } from '../support/errors.ts'
import { interruptible } from '../support/interrupt.ts'
import { withoutStack } from '../support/location.ts'
import { nearest } from '../support/nearest.ts'
import type { Settings } from '../support/settings.ts'
import type { RunningHost } from './boot.ts'
import { describeInactive } from './readiness.ts'

// The mistakes about which DSH prints nothing, and goes on.

/** How long a service may come late, as when another plugin provides it after its own start. */
const LATE_SERVICE_MS = 1000

export function rowIdsOf(plugin: Plugin): string[] {
  return insertedRows(plugin.patch).flatMap((row) => row.id ?? [])
}

/** Waits until all that the plugin has started inside itself is active. Returns what is wrong if it never is. */
export async function inactivePart(
  { probe }: RunningHost,
  plugin: Plugin,
  settings: Settings,
): Promise<DevError | undefined> {
  const isOptional = ({ missing, isNested }: InactiveRow): boolean => {
    return isNested === true && missing.some((service) => settings.optionalServices.includes(service))
  }
  for (const start = Date.now(); ; await interruptible(sleep(25))) {
    // A nested failure is logged, with its cause, and so is reported as an error that was swallowed.
    const parts = (await probe.inactiveParts(rowIdsOf(plugin))).filter(
      (part) => part.state !== 'failed' && !isOptional(part),
    )
    if (parts.length === 0) return undefined
    const isStarting = parts.some((part) => part.state === 'starting')
    if (Date.now() - start < (isStarting ? settings.startTimeoutMs : LATE_SERVICE_MS)) continue
    const nextStep = isStarting
      ? 'Make it return.'
      : "Correct the service's name, or list it under optionalServices in dsh-dev.yml."
    return failed('NOT_ACTIVE', `${describeInactive(parts)}.`, nextStep)
  }
}

export async function unknownConfigKey({ probe }: RunningHost, plugin: Plugin): Promise<DevError | undefined> {
  const [unknown] = await probe.unknownConfigKeys(rowIdsOf(plugin))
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
    'Mend it: users would see nothing, only a plugin that does not work.',
  )
}
