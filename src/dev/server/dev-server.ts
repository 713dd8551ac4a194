import { EventEmitter } from 'node:events'
import { buildAll } from '../../build/build.ts'
import { missingEntry } from '../../build/freshness.ts'
import type { ModelSettings } from '../../model/settings.ts'
import { rowIdsOf } from '../../project/plugin.ts'
import { type Project, resolveProject } from '../../project/project.ts'
import type { Tool } from '../../host/protocol/probe.ts'
import { progress, withProgress } from '../../report/terminal.ts'
import { crashError } from '../../runtime/readiness.ts'
import { refuseUnhealthy, warnOf } from '../../gates/health.ts'
import type { Observation } from '../../host/protocol/observation.ts'
import { messageOf } from '../../util/errors.ts'
import type { Runtime } from '../../runtime/runtime.ts'
import { codeOf } from '../../util/errors.ts'
import { interruptible, interruption, stoppedBy } from '../../util/interrupt.ts'
import { ProjectFiles } from './changes.ts'
import { type DevEvents, type Failure, toolChanges } from './events.ts'
import { failureOf } from './failure.ts'
import { FROZEN_MS, FreezeWatch } from './freeze-watch.ts'
import { HostOutput } from './host-output.ts'
import { reloadCode } from './reload.ts'
import { SaveWatcher } from './save-watcher.ts'
import type { DevEnvironment } from './environment.ts'
import { Trace } from './trace.ts'
import { watchTypes } from './type-watcher.ts'

/** Keeps a host running the project as it is on disk. A bad save is reported, and the next good one recovers. */
export class DevServer extends EventEmitter<DevEvents> implements AsyncDisposable {
  /** What the last start or save left wrong. */
  failure: Failure | undefined
  /** The requests of each turn. Its shape is the inspector's affair, and may change. */
  readonly trace: Trace = new Trace()
  readonly #options: Project['options']
  readonly #openEnvironment: (project?: Project) => Promise<DevEnvironment>
  readonly #output = new HostOutput(this)
  readonly #saveWatcher: SaveWatcher
  readonly #freezes = new FreezeWatch({
    state: () => ({ runtime: this.#runtime, failure: this.failure }),
    onFreeze: (error) => void this.#fail(error),
    onRecover: (before) => {
      this.failure = before
      this.emit('progress', 'DSH is answering again.')
    },
  })
  readonly #closing = new AbortController()
  /** Output that has changed since the host last loaded it. */
  readonly #built: string[] = []
  #environment: DevEnvironment | undefined
  #loaded: { project: Project; files: ProjectFiles } | undefined
  /** Until the project resolves again, any change may be the mend. */
  #isUnresolved = false
  #runtime: Runtime | undefined
  #url: string | undefined
  #tools: Tool[] | undefined
  #typeWatcher: AsyncDisposable | undefined
  #queue = Promise.resolve()
  #closed: Promise<void> | undefined
  /** The start or reload that the host is busy with. */
  #inHost: { since: number; controller: AbortController } | undefined

  constructor(options: Project['options'], openEnvironment: (project?: Project) => Promise<DevEnvironment>) {
    super()
    this.#options = options
    this.#openEnvironment = openEnvironment
    this.#saveWatcher = new SaveWatcher(options.plugin, (paths) => this.#onSave(paths))
  }

  /** The Web UI's address with its token, while a host is running. */
  get url(): string | undefined {
    return this.#runtime?.url
  }

  /** The host as it is, if one is running. */
  get current(): { runtime: Runtime; project: Project; workspace: string; model: ModelSettings } | undefined {
    const runtime = this.#runtime
    const project = this.#loaded?.project
    const workspace = this.#environment?.workspace
    return runtime && project && workspace
      ? { runtime, project, workspace, model: this.#environment?.model ?? project.settings.model }
      : undefined
  }

  /** Resolves when every save so far has been dealt with. */
  async settled(): Promise<void> {
    await this.#saveWatcher.flush()
    for (let last; last !== this.#queue;) await (last = this.#queue)
  }

  /** Passes on at once what the host has printed. */
  flushOutput(): void {
    this.#output.flush()
  }

  /** Resolves after the first start, whether that ended in `ready` or in `failure`. */
  listen(): Promise<void> {
    return this.#enqueue(async () => {
      this.#environment ??= await this.#openEnvironment()
      await this.#watch()
      await this.#attempt(() => this.#restart())
      this.#watchTypes()
    })
  }

  close(): Promise<void> {
    this.#closing.abort(interruption())
    return (this.#closed ??= this.#enqueue(async () => {
      await this.#saveWatcher[Symbol.asyncDispose]()
      await this.#typeWatcher?.[Symbol.asyncDispose]()
      await this.#stop()
      await this.#environment?.[Symbol.asyncDispose]?.()
    }))
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    const scoped = (): Promise<void> =>
      withProgress(
        (line) => this.emit('progress', line),
        () => stoppedBy(this.#closing.signal, work),
      )
    const done = this.#queue.then(scoped)
    this.#queue = done.catch(() => {})
    return done
  }

  #watchTypes(): void {
    if (!this.#environment?.checksTypes || this.#closing.signal.aborted) return
    const dirs = this.#loaded?.project.plugins.map(({ dir }) => dir) ?? this.#options.plugin
    this.#typeWatcher ??= watchTypes(dirs, (errors) => this.emit('types', errors))
  }

  async #watch(): Promise<void> {
    if (!this.#closing.signal.aborted) await this.#saveWatcher.follow(this.#loaded?.files)
  }

  #onSave(paths: string[]): void {
    this.#loaded?.files.noteSave(paths)
    const isStuck =
      !this.#loaded?.project.settings.inspect && this.#inHost && performance.now() - this.#inHost.since > FROZEN_MS
    if (isStuck && this.#loaded?.files.hasInput(paths)) this.#inHost?.controller.abort(interruption())
    this.#enqueue(() => this.#react(paths)).catch(() => {})
  }

  async #react(paths: string[]): Promise<void> {
    const loaded = this.#loaded
    const runtime = this.#runtime
    const reaction = loaded?.files.reactionTo(paths, this.failure !== undefined)
    const hasHost = runtime?.isAnswering(1000)
    // A save that changes nothing still starts a host where there is none, unless the build is what stands in the way.
    const isWake = !hasHost && !this.failure?.code.startsWith('BUILD') && loaded?.files.hasInput(paths)
    if (this.#closing.signal.aborted || (loaded && !reaction && !isWake && !this.#isUnresolved)) return
    if (!loaded || !reaction || reaction.step === 'restart' || !runtime || !hasHost)
      return this.#attempt(() => this.#restart())
    const { project, files } = loaded
    const gone = project.local.map(missingEntry).find(Boolean)
    if (reaction.step === 'reload' && gone) return progress(`${gone} is gone: waiting for a build or a save`)
    await this.#attempt(async () => {
      const hadFailed = this.failure !== undefined
      if (reaction.step === 'build' || hadFailed) await this.#building(() => buildAll(project.local))
      if (reaction.isOnlyForBuild && !hadFailed && this.#built.length === 0) return 'unchanged'
      const direct = reaction.files.filter((file) => reaction.step === 'reload' || files.reachesHost(file))
      const changed = hadFailed ? 'all' : [...direct, ...this.#built.splice(0)]
      const why = await this.#withHost(() =>
        reloadCode(runtime, project, files, changed, () => this.#output.held ?? []),
      )
      if (why === undefined) return
      if (why) progress(why)
      await this.#restart()
    })
  }

  async #building<T>(build: () => Promise<T>): Promise<T> {
    const startedAt = Date.now()
    try {
      return await build()
    } finally {
      this.#built.push(...(this.#loaded?.files.changedOutputs() ?? []))
      this.#loaded?.files.buildInputs.noteBuild(startedAt)
      await this.#watch()
    }
  }

  /** Runs what waits for the host, so that a later save can give it up. */
  async #withHost<T>(work: () => Promise<T>): Promise<T> {
    const controller = new AbortController()
    this.#inHost = { since: performance.now(), controller }
    try {
      return await stoppedBy(AbortSignal.any([controller.signal, this.#closing.signal]), () => interruptible(work()))
    } catch (error) {
      if (controller.signal.aborted || codeOf(error) === 'RELOAD_HANGS') await this.#stop()
      throw error
    } finally {
      this.#inHost = undefined
    }
  }

  async #attempt(work: () => Promise<'unchanged' | void>): Promise<void> {
    const start = performance.now()
    const before = this.#runtime
    try {
      const tools = await this.#output.during(async () => {
        if ((await work()) === 'unchanged') return undefined
        return this.#withHost(() => toolsIfHealthy(this.#runtime as Runtime))
      })
      if (tools) this.#announce(tools, before === this.#runtime, start)
    } catch (error) {
      if (codeOf(error) !== 'INTERRUPTED') await this.#fail(error)
    }
    this.#loaded?.files.survey()
    await this.#watch()
  }

  #announce(tools: Tool[], isSameHost: boolean, start: number): void {
    const how = isSameHost ? 'reloaded' : (this.#tools ?? this.failure) ? 'restarted' : 'started'
    const changes = this.#tools && { tools: toolChanges(this.#tools, tools) }
    this.#tools = tools
    this.failure = undefined
    void this.#runtime?.probe.wakePages().catch(() => {})
    this.emit('ready', { how, ms: Math.round(performance.now() - start), toolCount: tools.length, ...changes })
  }

  async #fail(error: unknown): Promise<void> {
    this.failure = await failureOf(error, this.#loaded?.project.local ?? [])
    this.emit('failure', this.failure)
  }

  async #restart(): Promise<void> {
    await this.#stop()
    this.#output.held?.splice(0)
    this.#isUnresolved = true
    const project = resolveProject(this.#options)
    this.#isUnresolved = false
    this.#loaded = { project, files: new ProjectFiles(project) }
    this.#output.rowIds = project.local.flatMap(rowIdsOf)
    await this.#watch()
    if (this.#environment?.suits?.(project) === false) {
      await this.#environment[Symbol.asyncDispose]?.()
      this.#environment = undefined
    }
    const environment = (this.#environment ??= await this.#openEnvironment(project))
    this.#output.companions = await this.#building(() => environment.prepare(project))
    this.#built.length = 0
    const { onOutput, onDebugger } = this.#output
    const starting = Promise.withResolvers<void>()
    try {
      await this.#withHost(() =>
        environment
          .start(project, {
            onObservation: (observation) => this.#observe(observation, project),
            onOutput,
            onDebugger,
            inspect: project.settings.inspect,
            tracedDirs: project.local.map(({ dir }) => dir),
          })
          .then((runtime) => this.#adopt(runtime))
          .finally(starting.resolve),
      )
    } finally {
      // A start that was given up has its host to end.
      await starting.promise
    }
  }

  #observe(observation: Observation, { local }: Project): void {
    switch (observation.type) {
      case 'log':
        return this.#output.onLog(observation.line)
      case 'thrown':
        return this.#output.onThrown(observation.thrown)
      case 'page-error':
        if (this.url) void this.#output.onPageError(this.url, observation.stack, local)
        return
      case 'data-file':
        if (this.#loaded?.files.noteUse(observation.path, observation.access))
          this.#enqueue(() => this.#watch()).catch(() => {})
        return
      case 'step':
        return this.trace.onStep(observation.step)
      case 'tool-ran':
        return this.trace.onToolRan(observation.sessionId, observation.run)
      case 'session-event':
        return this.trace.onEvent(observation.sessionId, observation.event)
    }
  }

  #adopt(runtime: Runtime): void {
    this.#runtime = runtime
    this.#freezes.follow(runtime)
    void runtime.exited.then(async () => {
      if (this.#runtime !== runtime) return
      await this.#stop()
      await this.#fail(crashError(runtime.host, runtime.output(), 'crashed'))
    })
    if (runtime.url !== this.#url) this.emit('url', (this.#url = runtime.url))
  }

  async #stop(): Promise<void> {
    const runtime = this.#runtime
    this.#runtime = undefined
    await runtime?.[Symbol.asyncDispose]()
  }

  /** What keeps the host from being healthy now, if anything. */
  async trouble(): Promise<string | undefined> {
    if (this.failure) return `failed: ${this.failure.message}`
    return this.#runtime && this.#tools
      ? refuseUnhealthy(this.#runtime).then(() => undefined, messageOf)
      : 'DSH is starting.'
  }
}

async function toolsIfHealthy(runtime: Runtime): Promise<Tool[]> {
  // Logged errors have been printed as they came.
  warnOf((await refuseUnhealthy(runtime)).filter(({ status }) => status === 'skipped'))
  return runtime.probe.tools()
}
