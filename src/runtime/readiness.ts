import { setTimeout as sleep } from 'node:timers/promises'
import { defaultVersion } from '../host/acquire/locks.ts'
import { explainCrash, fatalError, fatalReport } from '../host/adapter/crash.ts'
import { lockedOutline, serviceNames } from '../host/api/outline.ts'
import { successorsOf } from '../host/api/successors.ts'
import type { Host } from '../host/host.ts'
import type { Remote } from '../host/protocol/channel.ts'
import type { InactiveRow, ProbeMethods } from '../host/protocol/probe.ts'
import { authorPlace, withoutStack } from '../report/location.ts'
import { type Place, at } from '../report/place.ts'
import { type DevError, failed } from '../util/errors.ts'
import { isSlipOf, nearest } from '../util/nearest.ts'

type Probe = Remote<ProbeMethods>

interface Startup {
  host: Host
  startTimeoutMs: number
  connected: Promise<Probe>
  announced: Promise<string>
  exited: Promise<void>
}

const MEND_START = 'Correct the code or the config at that place. "dsh-dev dev" tries again on each save.'
const FIND_EXIT =
  'Look for a call of process.exit() in the plugin. If there is none, the process may have been killed, as when memory runs out.'

export const BOOT_FAILED = 'BOOT_FAILED'
/** Loading the host's own modules blocks its event loop, and takes long on a cold or busy machine. */
export const SILENCE_MS = 45_000

export function bootError(host: Host, cause: string, nextStep = MEND_START, place?: Place): DevError {
  return failed(BOOT_FAILED, `DSH ${host.version} did not start: ${cause}`, nextStep, place)
}

export function crashError(host: Host, output: string, verb = 'did not start'): DevError {
  const nextStep = fatalReport(output) ? MEND_START : FIND_EXIT
  return failed(BOOT_FAILED, `DSH ${host.version} ${verb}: ${crashCause(host, output)}`, nextStep, crashPlace(output))
}

/** Why a host ended, with the author's line if the error that ended it has one. */
export function crashCause(host: Host, output: string): string {
  const known = serviceNames(lockedOutline(host.isLocked ? host.version : defaultVersion()).host)
  const cause = explainCrash(output).replace(/(?<=never comes: ).*/, (names) => withHints(names.split(', '), known))
  return cause + at(crashPlace(output))
}

export function crashPlace(output: string): Place | undefined {
  return authorPlace(fatalError(output))
}

/** Ready means the URL line and every enabled row active: either can come without the other. */
export async function untilActive(startup: Startup): Promise<{ url: string; probe: Probe }> {
  const done = new AbortController()
  const active = async (): Promise<{ url: string; probe: Probe }> => {
    const probe = await startup.connected
    const rows = await probe.settle().catch(() => undefined)
    if (rows?.length) throw bootError(startup.host, describeInactive(rows), MEND_START, inactivePlace(rows))
    // The load failed, so the host is about to exit, and what it prints has the cause.
    if (!rows) await new Promise(() => {})
    return { url: await startup.announced, probe }
  }
  void startup.exited.then(() => done.abort())
  try {
    return await Promise.race([active(), untilStalled(startup, done.signal)])
  } finally {
    done.abort()
  }
}

/** Rejects when the same rows have been loading for the whole timeout. A slow machine still makes progress. */
async function untilStalled({ host, connected, startTimeoutMs }: Startup, signal: AbortSignal): Promise<never> {
  const pause = (ms: number): Promise<void> =>
    sleep(ms, undefined, { signal, ref: false }).catch(() => new Promise(() => {}))
  let last = ''
  let since = Date.now()
  for (;;) {
    await pause(250)
    const asked = connected.then((probe) => probe.inactiveRows()).catch(() => new Promise<never>(() => {}))
    const rows = await Promise.race([asked, pause(Math.max(SILENCE_MS, startTimeoutMs))])
    if (!rows) throw bootError(host, 'it stopped answering, as when a plugin loops for ever.')
    const now = JSON.stringify(rows)
    if (now !== last) since = Date.now()
    last = now
    if (Date.now() - since < startTimeoutMs) continue
    const cause = rows.length > 0 ? describeInactive(rows) : 'it printed no URL'
    throw bootError(
      host,
      `${cause} after ${startTimeoutMs / 1000} s`,
      'If it is only slow, raise startTimeout in dsh-dev.yml.',
    )
  }
}

/** Rows that merely wait are often waiting for one that has failed. */
function rootCause(rows: InactiveRow[]): InactiveRow {
  return rows.find((row) => row.state !== 'waiting') ?? (rows[0] as InactiveRow)
}

export function inactivePlace(rows: InactiveRow[]): Place | undefined {
  return authorPlace(rootCause(rows).error ?? '')
}

export function describeInactive(rows: InactiveRow[]): string {
  const { id, packageName, state, missing, provided = [], isNested, error } = rootCause(rows)
  const faults = {
    importing: 'is still being imported',
    starting: 'hangs: its apply() has not returned',
    waiting: `waits for a service that never comes: ${withHints(missing, provided)}`,
    failed: error ? `failed: ${withoutStack(error)}` : 'failed',
  }
  return `${isNested ? 'a nested inject or plugin of ' : ''}row "${id}" (${packageName}) ${faults[state]}`
}

function withHints(services: string[], known: string[]): string {
  const hinted = services.map((name) => {
    const meant = known.includes(name)
      ? undefined
      : (successorsOf(name, known)[0] ?? nearest(name, known, 1).find((like) => isSlipOf(name, like)))
    return meant ? `${name} (did you mean ${meant}?)` : name
  })
  return hinted.join(', ')
}
