import { type Plugin, rowIdsOf } from '../../project/plugin.ts'
import type { Tool } from '../../host/protocol/probe.ts'
import type { Leftover } from '../../host/protocol/witness.ts'
import { type Finding, examine, fromError } from '../../report/finding.ts'
import { withoutStack } from '../../report/location.ts'
import { logText, swallowedError } from '../../runtime/health.ts'
import type { Throwaway } from '../../runtime/throwaway.ts'
import { failed, machineLacks } from '../../util/errors.ts'
import { interruptible } from '../../util/interrupt.ts'
import { untilNone } from '../../util/poll.ts'
import { startedBy } from '../../util/process-tree.ts'
import { TIMED_OUT, within } from '../../util/timeout.ts'
import { placeOf } from './turn-fault.ts'

/** What DSH itself allows for unloading. */
const UNLOAD_MS = 5000
/** A child that has been told to end needs a moment. */
const GRACE_MS = 2000

/** Tools may wait for a server to start. */
const LATE_TOOLS_MS = 8000

const MEND = 'Start it inside ctx.effect(), and return a function that stops it.'

/** Unloads the plugin from the running host, looks for what it has left, and loads it again. */
export async function checkUnload(runtime: Throwaway, plugin: Plugin, timeoutMs: number): Promise<Finding[]> {
  const { probe, logs } = runtime
  const name = 'Unload'
  const rowIds = rowIdsOf(plugin)
  const tools = await probe.tools()
  const earlier = logs.length
  if ((await interruptible(within(UNLOAD_MS, probe.unload(rowIds)))) === TIMED_OUT)
    return [
      fromError(
        name,
        failed(
          'UNLOAD_HANGS',
          `Unloading had not finished after ${UNLOAD_MS / 1000} s.`,
          'Make every disposer return.',
        ),
      ),
    ]
  const outside = await lasting(GRACE_MS, () => leftOutside(runtime))
  // One line of the plugin's may have made several. That which has lasted comes last, and is the one that counts.
  const left = (await probe.leftovers()).toSorted((a, b) => Number(a.kind === 'lasting') - Number(b.kind === 'lasting'))
  const inside = new Map(left.map((one) => [one.what + placeOf(one), one.kind]))
  const error = swallowedError(logs.slice(earlier))
  const findings = [
    ...(error ? [fromError(name, error)] : []),
    ...outside.map((what) => leftoverFinding(name, what, 'lasting')),
    ...[...inside].map(([what, kind]) => leftoverFinding(name, what, kind)),
  ]
  const again = await examine('Load again', async () => {
    const before = logs.length
    const outcome = await interruptible(within(timeoutMs, probe.loadAgain(rowIds)))
    const known = new Set(logs.slice(0, before).map(logText))
    const logged = swallowedError(logs.slice(before).filter((line) => !known.has(logText(line))))
    const fault = outcome === TIMED_OUT ? 'it hangs' : outcome ? withoutStack(outcome) : logged?.message
    const gone = fault ? [] : await lasting(LATE_TOOLS_MS, () => missingTools(runtime, tools))
    if (!fault && gone.length === 0) return 'works'
    const nextStep =
      'Register everything in apply(), on its own context or inside ctx.effect(), and keep no state in the module.'
    throw failed(
      'RELOAD_FAILED',
      `Switched off and on again, the plugin ${fault ? `fails: ${fault}` : `has lost its tools: ${gone.join(', ')}`}`,
      nextStep,
    )
  })
  return [
    ...(findings.length > 0
      ? findings
      : [{ name, status: 'ok', detail: 'leaves no route, timer, watcher, listener, process or port' } as const]),
    again,
  ]
}

function leftoverFinding(name: string, what: string, kind: Leftover['kind']): Finding {
  if (kind === 'lasting') return fromError(name, failed('LEFTOVER', `Left after unload: ${what}.`, MEND))
  if (kind === 'waiting') {
    const text = `Still waiting after unload: ${what}. What it does when its time comes is not checked.`
    return fromError(name, failed('LEFTOVER', text, MEND), 'warn')
  }
  const nextStep = "Keep its disposer in an effect of the plugin's own context too."
  return fromError(name, failed('LEFTOVER', `Left on open sessions after unload: ${what}.`, nextStep), 'warn')
}

async function missingTools({ probe }: Throwaway, wanted: Tool[]): Promise<string[]> {
  const now = new Set((await probe.tools()).map(({ name }) => name))
  return wanted.map(({ name }) => name).filter((name) => !now.has(name))
}

async function leftOutside({ probe, pid, url }: Throwaway): Promise<string[]> {
  const [ports, hostPid] = await Promise.all([probe.listeningPorts(), probe.pid()])
  const processes = startedBy(hostPid, pid)
  if (!processes) throw machineLacks('NO_PS', 'Processes cannot be listed: there is no working ps.', 'Install procps.')
  return [
    ...ports.filter((port) => port !== Number(new URL(url).port)).map((port) => `port ${port}`),
    // The program only: its arguments may hold a key.
    ...processes.map(({ command }) => `the process "${command.split(' ')[0]}"`),
  ]
}

function lasting(ms: number, ask: () => Promise<string[]>): Promise<string[]> {
  return untilNone(ask, () => ms, 100)
}
