import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, existsSync, mkdirSync, openSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { Socket } from 'node:net'
import { getPriority } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { hostModules, rowPackages } from '../../host/adapter/survey.ts'
import type { Host } from '../../host/host.ts'
import { unlessBroken } from '../../util/errors.ts'
import { digest, remove } from '../../util/files.ts'
import { type TempFolder, noteUser, tempFolder } from '../../util/temp-folder.ts'
import { interruptible } from '../../util/interrupt.ts'
import { cachePath, packagePath } from '../../util/paths.ts'
import { within } from '../../util/timeout.ts'
import { isCi, variable, wholeNumber } from '../../util/variables.ts'
import { type HostProcess, type Launch, superviseHost } from '../host-process.ts'
import { SILENCE_MS } from '../readiness.ts'
import { type HostRegistration, type WaitingPlan, claim, isAlive, registeredHosts } from './registry.ts'

/**
 * Where a host is to run. Modules read the folder and the variables as they are imported, so a waiting host has both
 * from its start. It comes with a new temporary folder, `root`, which they may name.
 */
export type LaunchIn = (root: string) => Launch

/** A process that has imported the host's modules, and nothing of any plugin or profile. `path` is its root. */
export interface WaitingHost extends TempFolder {
  /** Whether it is just what a new process with this folder and these variables would be. */
  fits(launch: Launch): boolean
  /** Starts the whole boot. `scratch` goes with the process. */
  boot(args: string[], scratch: string): HostProcess
}

const PROGRAM = packagePath('dist/runtime/pool/waiting-host.js')
/** Compiles functions eagerly and reserves heap while the process is idle. Code cannot observe either. */
const V8_FLAGS = ['--no-lazy', '--min-semi-space-size=32']
const PLAN = 'plan.json'
const STREAMS = ['stdout', 'stderr']

export function poolFolder(): string {
  return cachePath('waiting')
}

/** Short in CI, where no command but the next test will want the host. */
function idleMs(): number {
  const seconds = wholeNumber('DSH_DEV_WARM_SECONDS', variable('DSH_DEV_WARM_SECONDS'), 86_400)
  return (seconds ?? (isCi() ? 15 : 300)) * 1000
}

/** A `dsh` that is a shell script or an executable cannot be imported. */
function usesPool({ command }: Host): boolean {
  return variable('DSH_DEV_WARM') !== '0' && command.length === 2
}

function keyOf(host: Host, { cwd, env }: Launch): string {
  const variables = Object.entries({ NODE_V8_COVERAGE: process.env.NODE_V8_COVERAGE, ...env }).filter(
    ([, value]) => value !== undefined,
  )
  const program = [host.command, host.surveyDir, process.version, PROGRAM, statSync(PROGRAM).ctimeMs]
  // A folder that was deleted and made again is not the one that a process is in.
  const folder = [cwd, statSync(cwd, { throwIfNoEntry: false })?.birthtimeMs]
  return digest(JSON.stringify([program, folder, variables.toSorted(), inheritedState()]))
}

/** What a child process inherits besides its folder and variables. */
function inheritedState(): unknown[] {
  const limits = unlessBroken(() => readFileSync('/proc/self/limits', 'utf8'))
  return [process.umask(), getPriority(), process.getgid?.(), process.getgroups?.(), limits]
}

/** A key that does not depend on the temporary folder, which is different for each waiting host. */
function keyOfAnyRoot(host: Host, launchIn: LaunchIn): string {
  return keyOf(host, launchIn('/any root'))
}

/** Starts a process for a later boot, in any command. Disposing of it ends it at once, and else it ends when idle. */
export function startWaitingHost(host: Host, launchIn: LaunchIn): Disposable | undefined {
  // The pool only saves time, so a failure to start a host is ignored.
  return usesPool(host) ? unlessBroken(() => spawnWaiting(host, launchIn)) : undefined
}

function spawnWaiting(host: Host, launchIn: LaunchIn): Disposable | undefined {
  const waitMs = idleMs()
  const root = tempFolder().path
  const { cwd, env } = launchIn(root)
  // Named pipes, because the command that reads them is not this one.
  const pipes = STREAMS.map((name) => join(root, name))
  if (spawnSync('mkfifo', pipes).status !== 0) {
    remove(root)
    return undefined
  }
  const plan: WaitingPlan = {
    registration: {
      key: keyOfAnyRoot(host, launchIn),
      hostVersion: host.version,
      since: Date.now(),
      file: join(poolFolder(), basename(root)),
      path: join(root, 'socket'),
    },
    folder: root,
    resolveFrom: join(hostModules(host), 'any.js'),
    // With each row, newer hosts load the description of its remote methods.
    packages: rowPackages(host).flatMap((name) => [name, `${name}/typert`]),
    idleMs: waitMs,
  }
  writeFileSync(join(root, PLAN), JSON.stringify(plan))
  mkdirSync(cwd, { recursive: true, mode: 0o700 })
  const outputs = pipes.map((path) => openSync(path, constants.O_RDWR))
  const child = spawn(host.command[0] ?? '', [...V8_FLAGS, PROGRAM, join(root, PLAN)], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', ...outputs],
  })
  if (child.pid) noteUser(root, child.pid)
  for (const descriptor of outputs) closeSync(descriptor)
  child.on('error', () => remove(root)).unref()
  return {
    [Symbol.dispose]() {
      if (child.kill()) remove(root)
    },
  }
}

/** Waits for a host that is still importing, since a new process would take longer. */
export async function takeWaitingHost(host: Host, launchIn: LaunchIn): Promise<WaitingHost | undefined> {
  const registrations = usesPool(host) ? registeredHosts(poolFolder()) : []
  const key = registrations.length > 0 ? keyOfAnyRoot(host, launchIn) : undefined
  for (const registration of registrations.filter((one) => one.key === key).toReversed()) {
    const socket = await claim(registration)
    if (socket && (await isReady(socket))) return waitingHostAt(registration, socket, host, launchIn)
  }
  return undefined
}

async function isReady(socket: Socket): Promise<boolean> {
  const answer = Promise.race([once(socket, 'data'), once(socket, 'close')]).catch(() => undefined)
  let isOpen = false
  try {
    isOpen = Array.isArray(await interruptible(within(SILENCE_MS, answer))) && !socket.destroyed
    return isOpen
  } finally {
    if (!isOpen) socket.destroy()
  }
}

function waitingHostAt({ path, pid }: HostRegistration, socket: Socket, host: Host, launchIn: LaunchIn): WaitingHost {
  const root = dirname(path)
  noteUser(root, process.pid)
  const ended = new Promise<void>((resolve) => socket.on('close', () => resolve()))
  const readerOf = (name: string): Socket =>
    new Socket({ fd: openSync(join(root, name), constants.O_RDONLY | constants.O_NONBLOCK), writable: false })
  return {
    path: root,
    fits: (launch) => keyOf(host, launch) === keyOf(host, launchIn(root)) && !hasEnvFile(launch),
    boot(args, scratch) {
      const stdout = readerOf('stdout')
      const stderr = readerOf('stderr')
      for (const name of [...STREAMS, PLAN]) remove(join(root, name))
      socket.write(`${JSON.stringify([host.command[1], ...args])}\n`)
      return superviseHost({ pid, stdout, stderr, ended }, scratch)
    },
    [Symbol.dispose]() {
      socket.destroy()
      remove(root)
    },
  }
}

/** DSH adds the variables of these files before it imports its rows. */
function hasEnvFile({ cwd, env }: Launch): boolean {
  const home = env.DSH_HOME ?? join(env.HOME ?? '', '.dsh')
  return [cwd, home].some((folder) => existsSync(join(folder, '.env')))
}

export function waitingHosts(): HostRegistration[] {
  return registeredHosts(poolFolder()).filter(isAlive)
}
