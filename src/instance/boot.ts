import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { type Socket, createServer } from 'node:net'
import { join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import { pathToFileURL } from 'node:url'
import { doorRow } from '../dsh/adapter/door.ts'
import { beforeAnyRow } from '../dsh/adapter/early.ts'
import { announcedUrl, skippedBundles } from '../dsh/adapter/output.ts'
import type { Host } from '../dsh/host.ts'
import { type Remote, openChannel } from '../in-host/channel.ts'
import type { LogLine, ProbeEvents, ProbeMethods } from '../in-host/protocol.ts'
import { type Secrets, withoutSecrets } from '../in-host/secrets.ts'
import type { Row } from '../plugin/rows.ts'
import { tempFolder, writeText } from '../support/files.ts'
import { interruptible } from '../support/interrupt.ts'
import { packagePath } from '../support/paths.ts'
import { signalGroup } from '../support/process.ts'
import { killAll, startedBy } from '../support/process-tree.ts'
import type { Settings } from '../support/settings.ts'
import { yamlText } from '../support/yaml.ts'
import { compileCache } from './environment.ts'
import { trackSecrets } from './host-secrets.ts'
import { bootError, crashError, untilActive } from './readiness.ts'

export interface BootOptions {
  host: Host
  home: string
  cwd: string
  env?: NodeJS.ProcessEnv
  /** `web` by default. */
  profile?: 'web' | 'sdk'
  port?: number
  openBrowser?: boolean
  /** Patch rows for this run only, given a folder that lasts as long as it does. */
  overlay?: (scratch: string) => Row[]
  startTimeoutMs: number
  /** Those that it must not start without. Newer hosts skip a bundle that they cannot use, and go on. */
  bundles?: { name: string }[]
  /** The values that its rows were given, so that the secrets among them are known. */
  config?: Settings['config']
  onOutput?: ((text: string) => void) | undefined
  onLog?: ((line: LogLine) => void) | undefined
}

export interface RunningHost extends AsyncDisposable {
  host: Host
  /** Empty for the sdk profile, which is spoken to on `stdio`. */
  url: string
  stdio: { stdin: Writable; stdout: Readable }
  /** The process that was started: the host, or a wrapper around it. */
  pid: number
  /** True as soon as the probe has lost it, which may be a moment before `exited`. */
  hasStopped(): boolean
  probe: Remote<ProbeMethods>
  /** Those of its config, environment and stored keys. They are left out of all that it logs and prints. */
  secrets(): Secrets
  /** The last of what the host printed. */
  output(): string
  /** Resolves when the process has ended, for whatever reason. */
  exited: Promise<void>
}

const KEPT_OUTPUT = 256 * 1024
/** DSH gives its plugins five seconds to unload. */
const STOP_TIMEOUT_MS = 6000

/** The one way to start a host. It resolves when every enabled row is active, and otherwise says why not. */
export async function bootHost(options: BootOptions): Promise<RunningHost> {
  const scratch = tempFolder()
  const socketPath = join(scratch.path, 'probe')
  const server = createServer().listen(socketPath)
  const overlayPath = join(scratch.path, 'overlay.yml')
  const probeRow = {
    id: 'dsh-dev-probe',
    name: pathToFileURL(packagePath('dist/in-host/probe.js')).href,
    config: { socket: socketPath },
    disabled: beforeAnyRow(packagePath('dist/in-host/sources.js'), 'trackSources(ctx)', 'enabled'),
  }
  const { profile = 'web', env = process.env, config = {}, bundles = [] } = options
  const isOpen = profile === 'web' && !options.host.traits.hasSignIn
  const door = isOpen ? [doorRow('dsh-dev-boot-door', packagePath('dist/in-host/door.js'))] : []
  writeText(overlayPath, yamlText([...(options.overlay?.(scratch.path) ?? []), { insert: [probeRow, ...door] }]))

  const [program = '', ...args] = options.host.command
  const webArgs = ['--port', String(options.port ?? 0), ...(options.openBrowser ? [] : ['--no-open'])]
  const child = spawn(
    program,
    [...args, '--profile', profile, '--patch', overlayPath, ...(profile === 'web' ? webArgs : [])],
    {
      cwd: options.cwd,
      env: { ...compileCache(), ...env, DSH_HOME: options.home },
      detached: true,
    },
  )

  const secrets = trackSecrets(options.home, options.cwd, [...Object.values(config), env])
  const redact = (text: string): string => withoutSecrets(text, secrets())
  let output = ''
  const announced = Promise.withResolvers<string>()
  const collect = (text: string): void => {
    output = (output + text).slice(-KEPT_OUTPUT)
    options.onOutput?.(redact(text))
    const url = announcedUrl(output)
    if (url) announced.resolve(url)
  }
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', collect)
  if (profile === 'sdk') announced.resolve('')
  else child.stdin.end()
  child.stdin.on('error', () => {})
  child.on('error', (error) => collect(`Error: ${error.message}\n`))
  child.on('exit', () => {
    signalGroup(child.pid, 'SIGKILL')
    // A detached grandchild may hold the pipes open for ever.
    setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), 500).unref()
  })
  const exited = new Promise<void>((resolve) => child.on('close', () => resolve()))

  let isLost = false
  const events: ProbeEvents = { log: (line) => options.onLog?.({ ...line, text: redact(line.text) }) }
  const connected = once(server, 'connection').then(([socket]) => {
    // One connection only: the agent's shell could reach this socket too.
    server.close()
    socket.on('close', () => (isLost = true))
    return openChannel<ProbeMethods>((socket as Socket).unref(), events)
  })

  const stop = async (signal: NodeJS.Signals): Promise<void> => {
    // Listed first: what a plugin has detached can be told from other processes only while the host lives.
    const started = child.pid && child.exitCode === null && child.signalCode === null ? startedBy(child.pid) : []
    child.kill(signal)
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS)
    await exited
    clearTimeout(timer)
    killAll(started ?? [])
    server.close()
    scratch[Symbol.dispose]()
  }

  try {
    const crashed = exited.then(() => Promise.reject(crashError(options.host, redact(output))))
    const ready = untilActive({ ...options, connected, announced: announced.promise, exited, redact })
    const { url, probe } = await interruptible(Promise.race([crashed, ready]))
    const { host } = options
    const skipped = skippedBundles(output).find(({ name }) => bundles.some((bundle) => bundle.name === name))
    if (skipped) throw bootError(host, `it skipped the bundle ${skipped.name}: ${redact(skipped.reason)}`)
    if (profile === 'sdk') child.stdout.off('data', collect)
    return {
      host,
      url,
      stdio: child,
      pid: child.pid ?? 0,
      probe,
      secrets,
      exited,
      hasStopped: () => isLost,
      output: () => redact(output),
      [Symbol.asyncDispose]: () => stop('SIGTERM'),
    }
  } catch (error) {
    // A host that is stuck while starting would also be stuck while unloading.
    await stop('SIGKILL')
    throw error
  }
}
