import { setTimeout as sleep } from 'node:timers/promises'
import { type Plugin, rowIdsOf } from '../project/plugin.ts'
import { swallowedError } from '../runtime/health.ts'
import type { Throwaway } from '../runtime/throwaway.ts'
import { failed, machineLacks } from '../util/errors.ts'
import { interruptible } from '../util/interrupt.ts'
import { startedBy } from '../util/process-tree.ts'
import { TIMED_OUT, within } from '../util/timeout.ts'

/** What DSH itself allows for unloading. */
const UNLOAD_MS = 5000
/** A child that has been told to end needs a moment. */
const GRACE_MS = 2000

/** Unloads the plugin from the running host, and fails if it leaves a process or a port behind. */
export async function checkUnload(runtime: Throwaway, plugin: Plugin): Promise<string> {
  const logged = runtime.logs.length
  if ((await interruptible(within(UNLOAD_MS, runtime.probe.unload(rowIdsOf(plugin))))) === TIMED_OUT) {
    throw failed(
      'UNLOAD_HANGS',
      `Unloading had not finished after ${UNLOAD_MS / 1000} s.`,
      'Make every disposer return.',
    )
  }
  const error = swallowedError(runtime.logs.slice(logged))
  if (error) throw error
  for (const start = Date.now(); ; await interruptible(sleep(100))) {
    const left = await leftovers(runtime)
    if (left.length === 0) return 'leaves no process or port'
    if (Date.now() - start > GRACE_MS) {
      throw failed(
        'LEFTOVER',
        `Left after unload: ${left.join(', ')}.`,
        'Start it inside ctx.effect(), and return a function that stops it.',
      )
    }
  }
}

async function leftovers({ probe, url, pid }: Throwaway): Promise<string[]> {
  const [ports, hostPid] = await Promise.all([probe.listeningPorts(), probe.pid()])
  const processes = startedBy(hostPid, pid)
  if (!processes) throw machineLacks('NO_PS', 'Processes cannot be listed: there is no working ps.', 'Install procps.')
  return [
    ...ports.filter((port) => port !== Number(new URL(url).port)).map((port) => `port ${port}`),
    // The program only: its arguments may hold a key.
    ...processes.map(({ command }) => `the process "${command.split(' ')[0]}"`),
  ]
}
