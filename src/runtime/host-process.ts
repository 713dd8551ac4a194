import { spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import { PassThrough, type Readable, type Writable } from 'node:stream'
import { unlessBroken } from '../util/errors.ts'
import { killAll, startedBy } from '../util/process-tree.ts'
import { signalGroup } from '../util/process.ts'

export interface Launch {
  cwd: string
  env: NodeJS.ProcessEnv
}

export interface HostProcess {
  pid: number
  stdin: Writable
  stdout: Readable
  stderr: Readable
  /** Resolves when it has ended, for whatever reason, and all of its output has been read. */
  exited: Promise<void>
  /** Ends it and all that it has started. */
  stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>
}

/** A process that leads a group of its own. Its `pid` is 0 if it could not be started. */
interface Started extends Pick<HostProcess, 'pid' | 'stdout' | 'stderr'> {
  stdin?: Writable
  ended: Promise<void>
}

/** DSH gives its plugins five seconds to unload. */
export const STOP_TIMEOUT_MS = 6000

/**
 * A shell script whose input closes when dsh-dev ends. A host then stops itself, unless a plugin blocks its event loop.
 * So this waits eight seconds, kills the host's process group, and removes its scratch folder.
 */
const GUARD = 'read -r _; for _ in 1 2 3 4 5 6 7 8; do kill -0 "$0" || break; sleep 1; done; kill -9 "-$0"; rm -rf "$1"'

/** Starts a process that ends when this one does, even after a crash. `scratch` is then removed. */
export function spawnHost([program = '', ...args]: string[], launch: Launch, scratch: string): HostProcess {
  const child = spawn(program, args, { ...launch, detached: true })
  child.stdin.on('error', () => {})
  child.on('error', (error) => child.stderr.emit('data', `Error: ${error.message}\n`))
  const ended = new Promise<void>((resolve) => child.on('exit', () => resolve()).on('close', () => resolve()))
  const { pid = 0, stdin, stdout, stderr } = child
  return superviseHost({ pid, stdin, stdout, stderr, ended }, scratch)
}

export function superviseHost(started: Started, scratch: string): HostProcess {
  const { pid, stdin = new PassThrough(), stdout, stderr, ended } = started
  const guard = pid
    ? spawn('/bin/sh', ['-c', GUARD, String(pid), scratch], {
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
        cwd: '/',
      })
    : undefined
  guard?.on('error', () => {}).unref()
  const guardInput = guard?.stdin as Socket | undefined
  guardInput?.unref()

  let isRunning = pid !== 0
  const outputs = [stdout, stderr]
  const closings = outputs.map((stream) => new Promise((resolve) => stream.on('close', resolve)))
  const exited = ended.then(async () => {
    isRunning = false
    guard?.kill('SIGKILL')
    signalGroup(pid, 'SIGKILL')
    // A detached grandchild may hold the pipes open for ever.
    const timer = setTimeout(() => outputs.forEach((stream) => stream.destroy()), 500)
    await Promise.all(closings)
    clearTimeout(timer)
  })
  const send = (signal: NodeJS.Signals): void => {
    if (isRunning) unlessBroken(() => process.kill(pid, signal))
  }
  const stop: HostProcess['stop'] = async (signal) => {
    // Listed before the signal, because a plugin's detached children can be traced only while the host lives.
    const children = isRunning ? startedBy(pid) : []
    send(signal)
    const timer = setTimeout(() => send('SIGKILL'), STOP_TIMEOUT_MS)
    await exited
    clearTimeout(timer)
    killAll(children ?? [])
  }
  return { pid, stdin, stdout, stderr, exited, stop }
}
