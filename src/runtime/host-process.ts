import { spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import type { Readable, Writable } from 'node:stream'
import { killAll, startedBy } from '../util/process-tree.ts'
import { signalGroup } from '../util/process.ts'

export interface HostProcess {
  pid: number
  stdin: Writable
  stdout: Readable
  stderr: Readable
  /** Resolves when it has ended, for whatever reason. */
  exited: Promise<void>
  /** Ends it and all that it has started. */
  stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>
}

/** DSH gives its plugins five seconds to unload. */
export const STOP_TIMEOUT_MS = 6000

/** Its input closes when dsh-dev is gone. A host stops itself then, unless a plugin holds it in a loop. */
const GUARD = 'read -r _; for _ in 1 2 3 4 5 6 7 8; do kill -0 "$0" || break; sleep 1; done; kill -9 "-$0"; rm -rf "$1"'

/** Starts a process that outlives neither its disposal nor this one, however this one ends. `scratch` goes with it. */
export function spawnHost(
  [program = '', ...args]: string[],
  options: { cwd: string; env: NodeJS.ProcessEnv },
  scratch: string,
): HostProcess {
  const child = spawn(program, args, { ...options, detached: true })
  const guard = child.pid
    ? spawn('/bin/sh', ['-c', GUARD, String(child.pid), scratch], {
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
        cwd: '/',
      })
    : undefined
  guard?.on('error', () => {}).unref()
  ;(guard?.stdin as Socket | undefined)?.unref()
  child.stdin.on('error', () => {})
  child.on('error', (error) => child.stderr.emit('data', `Error: ${error.message}\n`))
  child.on('exit', () => {
    guard?.kill('SIGKILL')
    signalGroup(child.pid, 'SIGKILL')
    // A detached grandchild may hold the pipes open for ever.
    setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), 500).unref()
  })
  const exited = new Promise<void>((resolve) => child.on('close', () => resolve()))
  const { pid = 0, stdin, stdout, stderr } = child
  const stop: HostProcess['stop'] = async (signal) => {
    // Listed first: what a plugin has detached can be told from other processes only while the host lives.
    const started = pid && child.exitCode === null && child.signalCode === null ? startedBy(pid) : []
    child.kill(signal)
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS)
    await exited
    clearTimeout(timer)
    killAll(started ?? [])
  }
  return { pid, stdin, stdout, stderr, exited, stop }
}
