import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { startedBy } from '../../src/util/process-tree.ts'

export const ROUNDS: number = Number(process.env.ROUNDS ?? 5)

export interface Row {
  name: string
  ms: number
  baseline: string
  baselineMs: number
  target: number
  peakMib: number
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The median time of each run. They take turns, so that a slow minute hits all of them alike. */
export async function medians<Name extends string>(
  runs: Record<Name, () => Promise<number>>,
  rounds: number = ROUNDS,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => Promise<number>>(runs).map(([name, run]) => ({
    name,
    run,
    times: [] as number[],
  }))
  for (let round = 0; round < rounds; round++) for (const { run, times } of entries) times.push(await run())
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>
}

/** The most that this script's child processes hold at once during `work`. Sampling costs time, so it is a run of its own. */
export async function peakMib(work: () => Promise<unknown>, root: number = process.pid): Promise<number> {
  let peak = 0
  const sample = (): void => {
    const pids = [...(startedBy(root) ?? []).map(({ pid }) => pid), ...(root === process.pid ? [] : [root])]
    const sizes = spawnSync('ps', ['-o', 'rss=', '-p', pids.join()], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? []
    peak = Math.max(peak, sizes.reduce((sum, size) => sum + Number(size), 0) / 1024)
  }
  const timer = setInterval(sample, 60)
  await work().finally(() => clearInterval(timer))
  sample()
  return peak
}

export interface Started extends AsyncDisposable {
  child: ChildProcessWithoutNullStreams
  /** The first match in what it prints from now on. */
  next(pattern: RegExp): Promise<string>
}

export function start([program = '', ...args]: string[], env: NodeJS.ProcessEnv, cwd: string): Started {
  const child = spawn(program, args, { env, cwd })
  const closed = once(child, 'close')
  for (const stream of [child.stdout, child.stderr]) stream.resume()
  const next = (pattern: RegExp): Promise<string> => {
    return new Promise((resolve, reject) => {
      let seen = ''
      const look = (data: Buffer): void => {
        seen += data
        const match = pattern.exec(seen)
        if (!match) return
        for (const stream of [child.stdout, child.stderr]) stream.off('data', look)
        resolve(match[0])
      }
      for (const stream of [child.stdout, child.stderr]) stream.on('data', look)
      void closed.then(() => reject(new Error(`${args.join(' ')} ended without ${pattern}:\n${seen}`)))
    })
  }
  return {
    child,
    next,
    async [Symbol.asyncDispose]() {
      child.kill()
      await closed
    },
  }
}

export function table(rows: Row[]): string {
  const time = (ms: number): string => `${ms < 20 ? ms.toFixed(2) : Math.round(ms)} ms`
  const lines = rows.map(({ name, ms, baseline, baselineMs, target, peakMib: peak }) => {
    const ratio = ms / baselineMs
    return [
      name,
      time(ms),
      `${baseline}, ${time(baselineMs)}`,
      `${ratio.toFixed(ratio < 0.1 ? 3 : 2)}x`,
      `${target}x`,
      ratio <= target ? 'met' : '**missed**',
      `${Math.round(peak)} MiB`,
    ]
  })
  const head = ['What', 'Median', 'Baseline', 'Ratio', 'Target', '', 'Peak memory']
  return [head, head.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}
