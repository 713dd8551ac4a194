import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, resolve } from 'node:path'
import { stopSignal } from './interrupt.ts'

export interface RunOptions {
  cwd?: string
  env?: NodeJS.ProcessEnv
  timeoutMs?: number
  /** Gets output as it comes, from both streams. */
  onOutput?: (text: string) => void
}

export interface RunResult {
  ok: boolean
  stdout: string
  /** Both streams, as a terminal would have shown them. */
  output: string
}

/** Runs a program to its end. On Ctrl-C or a timeout its children end with it. */
export async function run(command: string[], options: RunOptions = {}): Promise<RunResult> {
  const { $ } = await import('zx/core')
  const signal = stopSignal()
  signal.throwIfAborted()
  const { cwd = process.cwd(), env = process.env, timeoutMs = 10 * 60_000, onOutput } = options
  const job = $({ cwd, env, nothrow: true, quiet: true, detached: true, stdio: ['ignore', 'pipe', 'pipe'] })`${command}`
  if (onOutput) for (const stream of [job.stdout, job.stderr]) stream.on('data', (data) => onOutput(String(data)))
  let timedOut = false
  const stop = (): void => signalGroup(job.pid, 'SIGKILL')
  const timer = setTimeout(() => {
    timedOut = true
    stop()
  }, timeoutMs)
  signal.addEventListener('abort', stop)
  const result = await job
  clearTimeout(timer)
  signal.removeEventListener('abort', stop)
  signal.throwIfAborted()
  const ending = timedOut ? `\n${command[0]} did not finish in ${timeoutMs / 1000} s.` : ''
  return { ok: result.exitCode === 0, stdout: result.stdout, output: result.stdall + ending }
}

/** Signals a process that was started detached, and all that it started. */
export function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal)
  } catch {
    // The group has ended.
  }
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

export function pathFolders(): string[] {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => resolve(folder))
}

/** Every program of this name on PATH, in order. */
export function findOnPath(name: string): string[] {
  return pathFolders()
    .map((folder) => resolve(folder, name))
    .filter(isProgram)
}
