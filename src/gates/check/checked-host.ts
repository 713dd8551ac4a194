import { join } from 'node:path'
import { homeLayout } from '../../home/layout.ts'
import { hasSaidFatal } from '../../host/adapter/output.ts'
import type { Observation } from '../../host/protocol/observation.ts'
import type { Project } from '../../project/project.ts'
import type { Evidence, Occasion, Step } from '../../rules/evidence.ts'
import type { Gap } from '../../rules/judge.ts'
import { errorsIn } from '../../runtime/health.ts'
import { STOP_TIMEOUT_MS } from '../../runtime/host-process.ts'
import { crashError } from '../../runtime/readiness.ts'
import type { Throwaway, ThrowawayOptions } from '../../runtime/throwaway.ts'
import { DevError, codeOf, failed, messageOf } from '../../util/errors.ts'
import { interruptible } from '../../util/interrupt.ts'
import { within } from '../../util/timeout.ts'
import { gapsOf } from '../health.ts'
import { failedStep } from '../steps.ts'
import type { CheckModel } from './model.ts'
import { notPacked } from './package/pack.ts'
import { type UsersMachine, bootAsUser } from './users-machine.ts'

/** A machine on which the plugin is installed, ready to start. */
export interface Installation {
  project: Project
  machine: UsersMachine
  model: CheckModel
  options: ThrowawayOptions
  /** Whether the probe can list and run this host's tools. */
  reachesTools: boolean
}

/** A running host, with all that has been observed in it. */
export interface CheckedHost extends AsyncDisposable {
  runtime: Throwaway
  model: CheckModel
  observations: Observation[]
  /** For one turn. */
  timeoutMs: number
  /** Those of the default preset. None, if the probe cannot list them. */
  toolNames(): Promise<string[]>
}

/** What a scenario returns. Evidence that it did not get to is absent. */
export type Gathered = Partial<Evidence> & Pick<Evidence, 'steps'> & { gaps?: Gap[] }

async function startHost({ machine, model, options, reachesTools }: Installation): Promise<CheckedHost> {
  const observations: Observation[] = []
  const runtime = await bootAsUser(machine, { ...options, onObservation: (one) => observations.push(one) })
  return {
    runtime,
    model,
    observations,
    timeoutMs: options.settings.startTimeoutMs,
    toolNames: async () => (reachesTools ? await runtime.probe.tools() : []).map(({ name }) => name),
    [Symbol.asyncDispose]: runtime[Symbol.asyncDispose],
  }
}

/** What every boot is judged by. */
export async function healthAt(
  occasion: Occasion,
  { runtime }: CheckedHost,
): Promise<Pick<Gathered, 'boots' | 'gaps'>> {
  const { missingHooks, ...health } = await runtime.health()
  return { boots: [{ occasion, ...health }], gaps: gapsOf(missingHooks) }
}

/** The errors that the host has logged, from the `first` of them on. */
export async function errorsAt(
  occasion: Occasion,
  { runtime }: CheckedHost,
  first = 0,
): Promise<Evidence['loggedErrors']> {
  await runtime.readObservations()
  return errorsIn(runtime.errorLogs.slice(first)).map((error) => ({ ...error, occasion }))
}

/** While a host unloads after a fatal error, all that is asked of it fails for reasons that are not the cause. */
export function isEnding({ runtime }: CheckedHost): boolean {
  return runtime.hasStopped() || hasSaidFatal(runtime.output())
}

/** Why the work on a host has stopped: its crash if it has crashed, and else the error. */
async function stoppedStep(host: CheckedHost, error: unknown): Promise<Step> {
  if (codeOf(error) === 'INTERRUPTED') throw error
  const { runtime } = host
  if (isEnding(host)) {
    await interruptible(within(STOP_TIMEOUT_MS, runtime.exited))
    return failedStep('Running', crashError(runtime.host, runtime.output(), 'crashed'))
  }
  if (error instanceof DevError) return failedStep('Running', error)
  const nextStep = 'Start a session under "dsh-dev dev" to see where that comes from.'
  return failedStep('Running', failed('SESSION_FAILED', messageOf(error), nextStep))
}

/** The evidence of several scenarios as one. Lists of the same name are joined. */
export function joined(...parts: Gathered[]): Gathered {
  const all: Record<string, unknown> = {}
  for (const [key, value] of parts.flatMap((part) => Object.entries(part))) {
    const earlier = all[key]
    all[key] = Array.isArray(earlier) ? earlier.concat(value ?? []) : (value ?? earlier)
  }
  return all as Gathered
}

/** Starts a host for `work`, and keeps what that has added even if it stops half way. A failed start gets `title`. */
export async function onNewHost(
  title: string,
  installation: Installation,
  work: (host: CheckedHost, add: (more: Partial<Gathered>) => void) => Promise<void>,
): Promise<Gathered> {
  let started: CheckedHost
  try {
    started = await startHost(installation)
  } catch (error) {
    return { steps: [failedStep(title, explainMissingFile(error, installation))] }
  }
  await using host = started
  let gathered: Gathered = { steps: [] }
  const add = (more: Partial<Gathered>): void => {
    if (isEnding(host)) throw new Error('The host is ending.')
    gathered = joined(gathered, { steps: [], ...more })
  }
  try {
    await work(host, add)
    return gathered
  } catch (error) {
    return joined(gathered, { steps: [await stoppedStep(host, error)] })
  }
}

/** A file that is imported, and was left out of the tarball, shows only when the host looks for it. */
function explainMissingFile(error: unknown, { project: { plugin }, machine }: Installation): unknown {
  const installed = `${join(homeLayout(machine.home).modules, plugin.name)}/`
  const path = /(?:Cannot find module|no such file or directory, \w+) '(.+?)'/.exec(messageOf(error))?.[1]
  if (path?.startsWith(installed)) return notPacked(plugin, path.slice(installed.length))
  if (error instanceof Error) error.message = error.message.replaceAll(installed, '')
  return error
}
