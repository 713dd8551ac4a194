import { type Plugin, rowIdsOf } from '../../../project/plugin.ts'
import { authorPlace, withoutStack } from '../../../report/location.ts'
import type { Evidence, Occasion } from '../../../rules/evidence.ts'
import { errorsIn } from '../../../runtime/health.ts'
import type { Throwaway } from '../../../runtime/throwaway.ts'
import { machineLacks } from '../../../util/errors.ts'
import { interruptible } from '../../../util/interrupt.ts'
import { untilNone } from '../../../util/poll.ts'
import { startedBy } from '../../../util/process-tree.ts'
import { TIMED_OUT, within } from '../../../util/timeout.ts'
import { type CheckedHost, errorsAt } from '../checked-host.ts'
import { placeOf } from '../observed.ts'

/** What DSH itself allows for unloading. */
const UNLOAD_MS = 5000
/** A child that has been told to end needs a moment. */
const GRACE_MS = 2000
/** Tools may wait for a server to start. */
const LATE_TOOLS_MS = 8000
const POLL_MS = 100

/** Unloads the plugin from the running host, looks for what it has left, and loads it again. */
export async function unloadAndLoad(host: CheckedHost, plugin: Plugin): Promise<Partial<Evidence>> {
  const tools = await host.toolNames()
  const gathered = await unloadPlugin(host, plugin, 'unload')
  if (!gathered.unload?.hasEnded) return gathered
  return { ...gathered, reload: await loadAgain(host, rowIdsOf(plugin), tools) }
}

/** Unloads the plugin, and looks for what it has left. The errors that are logged meanwhile get `occasion`. */
export async function unloadPlugin(host: CheckedHost, plugin: Plugin, occasion: Occasion): Promise<Partial<Evidence>> {
  const { runtime } = host
  const { probe } = runtime
  const firstError = runtime.errorLogs.length
  const hasEnded = (await interruptible(within(UNLOAD_MS, probe.unload(rowIdsOf(plugin))))) !== TIMED_OUT
  const unload = { hasEnded, timeoutMs: UNLOAD_MS }
  if (!hasEnded) return { unload }

  const outside = await untilNone(
    () => portsAndProcesses(runtime),
    () => GRACE_MS,
    POLL_MS,
  )
  const leftovers = [
    ...outside.map((what) => ({ what, kind: 'lasting' as const })),
    ...(await probe.leftovers()).map((one) => ({ what: one.what, kind: one.kind, place: placeOf(one) })),
  ]
  return { unload, leftovers, loggedErrors: await errorsAt(occasion, host, firstError) }
}

async function loadAgain(host: CheckedHost, rowIds: string[], tools: string[]): Promise<Evidence['reload']> {
  const { runtime, timeoutMs } = host
  const earlier = new Set(errorsIn(runtime.errorLogs).map(({ text }) => text))
  const stack = await interruptible(within(timeoutMs, runtime.probe.loadAgain(rowIds)))
  if (stack === TIMED_OUT) return { hasEnded: false, errors: [], lostTools: [] }
  await runtime.readObservations()
  const errors = stack
    ? [{ text: withoutStack(stack), place: authorPlace(stack) }]
    : errorsIn(runtime.errorLogs).filter(({ text }) => !earlier.has(text))
  return { hasEnded: true, errors, lostTools: errors.length > 0 ? [] : await lostTools(host, tools) }
}

/** Those of `wanted` that the host does not have, once they have had time to come. */
export function lostTools(host: CheckedHost, wanted: string[]): Promise<string[]> {
  const ask = async (): Promise<string[]> => {
    const present = new Set(await host.toolNames())
    return wanted.filter((name) => !present.has(name))
  }
  return untilNone(ask, () => LATE_TOOLS_MS, POLL_MS)
}

async function portsAndProcesses({ probe, pid, url }: Throwaway): Promise<string[]> {
  const [ports, hostPid] = await Promise.all([probe.listeningPorts(), probe.pid()])
  const processes = startedBy(hostPid, pid)
  if (!processes) throw machineLacks('NO_PS', 'Processes cannot be listed: there is no working ps.', 'Install procps.')
  return [
    ...ports.filter((port) => port !== Number(new URL(url).port)).map((port) => `port ${port}`),
    // The program only: its arguments may hold a key.
    ...processes.map(({ command }) => `the process "${command.split(' ')[0]}"`),
  ]
}
