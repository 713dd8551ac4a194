import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { type Socket, createServer } from 'node:net'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { signInRow } from '../host/adapter/sign-in.ts'
import { beforeAnyRow } from '../host/adapter/early.ts'
import { leftOutRows, skippedBundles } from '../host/adapter/output.ts'
import type { Host } from '../host/host.ts'
import type { Row } from '../host/rows.ts'
import type { EarlyOptions } from '../host/inside/before-rows.ts'
import type { Plugin } from '../project/plugin.ts'
import type { Settings } from '../project/settings.ts'
import { type Remote, openChannel } from '../host/protocol/channel.ts'
import type { AuditOptions } from '../host/protocol/audit.ts'
import type { Observation } from '../host/protocol/observation.ts'
import type { Approval, Inspect, LogLine, ProbeEvents, ProbeMethods } from '../host/protocol/probe.ts'
import type { Secrets } from '../util/secrets.ts'
import { withoutStack } from '../report/location.ts'
import { redactor } from '../report/redactor.ts'
import { machineLacks } from '../util/errors.ts'
import { writeText } from '../util/files.ts'
import { tempFolder } from '../util/temp-folder.ts'
import { isPortFree } from '../util/http.ts'
import { interruptible } from '../util/interrupt.ts'
import { packagePath } from '../util/paths.ts'
import { FOR_EVER_MS } from '../util/timeout.ts'
import { yamlText } from '../util/yaml.ts'
import { type OutputListeners, captureOutput } from './captured-output.ts'
import { compileCache } from './compile-cache.ts'
import { type Health, healthOf } from './health.ts'
import { type HostProcess, type Launch, spawnHost } from './host-process.ts'
import { type WaitingHost, startWaitingHost, takeWaitingHost } from './pool/pool.ts'
import { bootError, crashError, untilActive } from './readiness.ts'
import { trackSecrets } from './stored-secrets.ts'

export interface RuntimeOptions extends OutputListeners {
  host: Host
  settings: Settings
  /** Those that it must not start without, and whose health is judged. */
  plugins?: readonly Plugin[]
  home: string
  /** The home is `~/.dsh` of `env`, and is left for the host to find. */
  isDefaultHome?: boolean
  cwd: string
  env?: NodeJS.ProcessEnv
  /** `web` by default. */
  profile?: 'web' | 'sdk'
  port?: number
  openBrowser?: boolean
  /** Patch rows for this run only. */
  overlay?: Row[]
  inspect?: Inspect | undefined
  /** One that the caller has taken from the pool, and will dispose of. */
  waiting?: WaitingHost | undefined
  /** Gets all that the observer in the host sees, without secrets. */
  onObservation?: ((observation: Observation) => void) | undefined
  /** With this, the host is traced for the inspector, for the plugins in these folders. */
  tracedDirs?: string[] | undefined
  /** With this, the observer follows what one plugin does. */
  audit?: AuditOptions | undefined
}

/** One running host. */
export interface Runtime extends AsyncDisposable, Pick<HostProcess, 'pid' | 'exited'> {
  host: Host
  /** Empty for the sdk profile, which is spoken to on `stdio`. */
  url: string
  stdio: Pick<HostProcess, 'stdin' | 'stdout'>
  probe: Remote<ProbeMethods>
  /** What DSH itself says nothing of. `gates/health.ts` gives the verdict on it. */
  health(): Promise<Health>
  /** The first errors that were sent to `ctx.logger`. */
  errorLogs: LogLine[]
  /** Waits until all that the observer has seen so far has come. */
  readObservations(): Promise<void>
  /** True as soon as the probe has lost it, which may be a moment before `exited`. */
  hasStopped(): boolean
  /** False once it has left a question unanswered for `ms`, as when a plugin loops. */
  isAnswering(ms: number): boolean
  /** Those of its config, environment and stored keys. */
  secrets(): Secrets
  /** Runs a call or a turn, with `approve` answering for the user. */
  asking<T>(approve: Approver, work: (ticket: string) => Promise<T>): Promise<T>
  /** The last of what the host printed. */
  output(): string
  /** Waits until all that it has printed so far has come. That comes by other pipes than the probe's answers. */
  readOutput(): Promise<void>
  /** Has a process wait for the next boot with the same home, folder and variables. */
  prepareRestart(): Disposable | undefined
}

export type Approver = (approval: Approval) => Promise<boolean> | boolean

const PROBE_ROW = 'dsh-dev-probe'
const MOST_ERROR_LOGS = 1000
const PULSE_MS = 500
/** One that has been silent for this long would not hear a request to stop. */
const DEAF_MS = 2000

/** The one way to start a host. It resolves when every enabled row is active, and otherwise says why not. */
export async function startRuntime(options: RuntimeOptions): Promise<Runtime> {
  const {
    host,
    settings,
    inspect,
    tracedDirs,
    audit,
    plugins = [],
    home,
    cwd,
    profile = 'web',
    env = process.env,
  } = options
  if (inspect && !(await isPortFree(inspect.port)))
    throw machineLacks(
      'PORT_TAKEN',
      `The debugger's port, ${inspect.port}, is taken.`,
      'Choose another, or run one test at a time.',
    )
  using cleanUp = new DisposableStack()
  const scratch = cleanUp.use(tempFolder()).path
  const socketPath = join(scratch, 'probe')
  const notesPath = join(scratch, 'secrets')
  const overlayPath = join(scratch, 'overlay.yml')
  const server = createServer().listen(socketPath)
  cleanUp.defer(() => void server.close())
  const secrets = cleanUp.use(trackSecrets({ home, cwd, notesPath }, [...Object.values(settings.config), env]))
  cleanUp.use(redactor.follow(secrets.current))

  const isOpen = profile === 'web' && !host.traits.hasSignIn
  const signIn = isOpen ? [signInRow('dsh-dev-boot-sign-in', packagePath('dist/host/inside/rows/sign-in.js'))] : []
  const pageScript = {
    id: 'dsh-dev-page-script',
    name: pathToFileURL(packagePath('dist/host/inside/rows/page-script.js')).href,
    config: { isTraced: Boolean(tracedDirs) },
  }
  const ours = [
    probeRow(socketPath, {
      secretNotes: notesPath,
      rebundlesPerRow: host.traits.rebundlesPerRow,
      inspect,
      tracedDirs,
      audit,
    }),
    ...signIn,
    ...(profile === 'web' ? [pageScript] : []),
  ]
  writeText(overlayPath, yamlText([...(options.overlay ?? []), { insert: ours }]))
  const webArgs =
    profile === 'web' ? ['--port', String(options.port ?? 0), ...(options.openBrowser ? [] : ['--no-open'])] : []
  const args = ['--profile', profile, '--patch', overlayPath, ...webArgs]
  const launch = launchOf(options)
  const mayWait = profile === 'web' && !inspect
  const taken = mayWait && !options.waiting ? await takeWaitingHost(host, () => launch) : undefined
  cleanUp.use(taken)
  const waiting = options.waiting ?? taken
  const child =
    mayWait && waiting?.fits(launch)
      ? waiting.boot(args, scratch)
      : spawnHost([...host.command, ...args], launch, scratch)

  const output = captureOutput(child, { onOutput: options.onOutput, onDebugger: inspect && options.onDebugger })
  if (profile === 'web') child.stdin.end()

  let isLost = false
  const approvers = new Map<string, Approver>()
  const errorLogs: LogLine[] = []
  const events: ProbeEvents = {
    observe(given) {
      // These two are resolved against files and URLs, so their readers redact what they make of them.
      const isRaw = given.type === 'data-file' || given.type === 'page-error'
      const observation = isRaw ? given : redactor.redactDeep(given)
      if (observation.type === 'log' && observation.line.level === 'error' && errorLogs.length < MOST_ERROR_LOGS)
        errorLogs.push(observation.line)
      options.onObservation?.(observation)
    },
    approve: async (ticket, approval) => (await approvers.get(ticket)?.(redactor.redactDeep(approval))) ?? false,
  }
  const connected = once(server, 'connection').then(([socket]) => {
    // One connection only: the agent's shell could reach this socket too.
    server.close()
    socket.on('close', () => (isLost = true))
    return openChannel<ProbeMethods>((socket as Socket).unref(), events)
  })

  try {
    const { exited, pid } = child
    const crashed = exited.then(() => Promise.reject(crashError(host, output.text())))
    // Newer hosts go on without a row that fails, so nothing would ever connect.
    const lostProbe = output.announced.then(output.drain).then(() => {
      const row = leftOutRows(output.text()).find(({ id }) => id === PROBE_ROW)
      return row ? Promise.reject(bootError(host, withoutStack(row.reason))) : new Promise<never>(() => {})
    })
    const ready = untilActive({
      host,
      startTimeoutMs: inspect ? FOR_EVER_MS : settings.startTimeoutMs,
      connected,
      announced: profile === 'web' ? output.announced : Promise.resolve(''),
      exited,
    })
    const { url, probe } = await interruptible(Promise.race([crashed, lostProbe, ready]))
    const skipped = skippedBundles(output.text()).find(({ name }) => plugins.some((plugin) => plugin.name === name))
    if (skipped) throw bootError(host, `it skipped the bundle ${skipped.name}: ${skipped.reason}`)
    if (profile === 'sdk') output.releaseStdout()
    const silence = cleanUp.use(watchPulse(probe))
    const later = cleanUp.move()
    return {
      host,
      url,
      stdio: child,
      pid,
      probe,
      exited,
      output: output.text,
      async readOutput() {
        await interruptible(probe.flushOutput().catch(() => {}))
        await output.drain()
      },
      errorLogs,
      async readObservations() {
        // They come on the same socket as this answer, and before it.
        await interruptible(probe.pid().catch(() => {}))
        await setImmediate()
      },
      prepareRestart: () => (mayWait ? startWaitingHost(host, () => launch) : undefined),
      secrets: secrets.current,
      health: () => healthOf(probe, plugins, inspect ? { ...settings, startTimeoutMs: FOR_EVER_MS } : settings),
      asking(approve, work) {
        const ticket = randomUUID()
        approvers.set(ticket, approve)
        return work(ticket).finally(() => approvers.delete(ticket))
      },
      hasStopped: () => isLost,
      // One that is paused in a debugger is silent too.
      isAnswering: (ms) => Boolean(inspect) || silence.ms() < ms,
      async [Symbol.asyncDispose]() {
        using _rest = later
        await child.stop(silence.ms() < DEAF_MS ? 'SIGTERM' : 'SIGKILL')
      },
    }
  } catch (error) {
    // A host that is stuck while starting would also be stuck while unloading.
    await child.stop('SIGKILL')
    if (error instanceof Error) error.message = redactor.redact(error.message)
    throw error
  }
}

export function launchOf(
  options: Pick<RuntimeOptions, 'home' | 'cwd' | 'env' | 'tracedDirs' | 'isDefaultHome'>,
): Launch {
  const { home, cwd, env = process.env, tracedDirs, isDefaultHome } = options
  return {
    cwd,
    env: { ...compileCache(), ...env, DSH_DEV: tracedDirs && '1', DSH_HOME: isDefaultHome ? undefined : home },
  }
}

function probeRow(socket: string, options: EarlyOptions): Row {
  const early = `beforeRows(ctx, ${JSON.stringify(options)})`
  return {
    id: PROBE_ROW,
    name: pathToFileURL(packagePath('dist/host/inside/probe/probe.js')).href,
    config: { socket },
    disabled: beforeAnyRow(packagePath('dist/host/inside/before-rows.js'), early, 'enabled'),
  }
}

/** Counted in ticks, not by the clock: a laptop's sleep is no silence of the host's. */
function watchPulse(probe: Remote<ProbeMethods>): Disposable & { ms(): number } {
  let unanswered = 0
  const timer = setInterval(() => {
    if (unanswered++ === 0)
      void probe.pid().then(
        () => (unanswered = 0),
        () => (unanswered = 0),
      )
  }, PULSE_MS).unref()
  return { ms: () => Math.max(0, unanswered - 1) * PULSE_MS, [Symbol.dispose]: () => clearInterval(timer) }
}
