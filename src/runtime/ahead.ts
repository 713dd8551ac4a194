import { digest } from '../util/files.ts'
import { interruptible, interruption, stoppedBy } from '../util/interrupt.ts'
import { within } from '../util/timeout.ts'
import { sealedEnvironment } from './environment.ts'
import { type Throwaway, type ThrowawayOptions, startThrowaway } from './throwaway.ts'

type Listeners = Pick<ThrowawayOptions, 'onLog' | 'onOutput' | 'onThrown'>

/**
 * A host that is booted before it is needed, with the plugins' rows held back. None of their code has been read or run
 * until it is taken, so it is as clean as a new one and gets the code that is then on disk.
 */
export interface Spare extends AsyncDisposable {
  /** Nothing, if it is not what `options` ask for or did not come up well. A new host will then say why. */
  take(options: ThrowawayOptions): Promise<Throwaway | undefined>
}

/** Only where a patch does nothing but add plain rows can they come late with the same result. */
function heldRows({ bundles, inspect }: ThrowawayOptions): string[] | undefined {
  const entries = bundles.flatMap(({ patch }) => patch)
  const rows = entries.flatMap(({ insert }) => insert ?? [])
  const isPlain =
    entries.every(({ id, insert }) => !id && insert) &&
    rows.every((row) => row.id && !row.group && !('disabled' in row))
  return isPlain && !inspect ? rows.flatMap(({ id }) => id ?? []) : undefined
}

export function keyOfHost({ host, settings, bundles, overlay, env, inspect }: ThrowawayOptions): string {
  return digest(
    JSON.stringify([host.surveyDir, settings, bundles, overlay, env, inspect, sealedEnvironment('', settings.env)]),
  )
}

export function bootAhead(options: ThrowawayOptions): Spare | undefined {
  const rowIds = heldRows(options)
  if (!rowIds) return undefined
  const [key, unwanted] = [keyOfHost(options), new AbortController()]
  let listeners: Listeners = {}
  const overlay = [...(options.overlay ?? []), ...rowIds.map((id) => ({ id, disabled: true }))]
  const boot = async (): Promise<Throwaway> => {
    const runtime = await startThrowaway({
      ...options,
      overlay,
      onLog: (line) => listeners.onLog?.(line),
      onOutput: (text) => listeners.onOutput?.(text),
      onThrown: (thrown) => listeners.onThrown?.(thrown),
    })
    // The first look at a preset loads its modules.
    await runtime.probe.tools().catch(() => {})
    return runtime
  }
  let booting: Promise<Throwaway | undefined> | undefined = stoppedBy(unwanted.signal, boot).catch(() => undefined)
  const dispose = async (): Promise<void> => {
    const own = booting
    booting = undefined
    unwanted.abort(interruption())
    await (await own)?.[Symbol.asyncDispose]()
  }
  return {
    async take(wanted) {
      const runtime = keyOfHost(wanted) === key && booting ? await interruptible(booting) : undefined
      // Held until the host is known to be good: a new one would say it all again.
      const held: (() => void)[] = []
      listeners = {
        onLog: (line) => held.push(() => wanted.onLog?.(line)),
        onOutput: (text) => held.push(() => wanted.onOutput?.(text)),
        onThrown: (thrown) => held.push(() => wanted.onThrown?.(thrown)),
      }
      const isUp = async (taken: Throwaway): Promise<boolean> =>
        !(await taken.probe.loadAgain(rowIds, true)) && (await taken.probe.inactiveRows()).length === 0
      if (
        !runtime ||
        (await interruptible(
          within(
            wanted.settings.startTimeoutMs,
            isUp(runtime).catch(() => false),
          ),
        )) !== true
      )
        return void (await dispose())
      ;[booting, listeners] = [undefined, wanted]
      for (const say of held) say()
      return runtime
    },
    [Symbol.asyncDispose]: dispose,
  }
}

let offered: Spare | undefined

/** For the next `takeOrStart` of this process. */
export function offerSpare(spare: Spare | undefined): void {
  offered = spare
}

export async function takeOrStart(options: ThrowawayOptions): Promise<Throwaway> {
  const spare = offered
  offered = undefined
  return (await spare?.take(options)) ?? startThrowaway(options)
}
