import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { whyUnsupported } from '../contract/proof.ts'
import type { Tool } from '../in-host/protocol.ts'
import { withoutSecrets } from '../in-host/secrets.ts'
import type { BootOptions, RunningHost } from '../instance/boot.ts'
import { crashError, describeInactive } from '../instance/readiness.ts'
import { inactivePart, rowIdsOf, unknownConfigKey } from '../instance/silent-faults.ts'
import { buildPlugin } from '../plugin/build.ts'
import { syntaxError } from '../plugin/bundler.ts'
import { entryFiles } from '../plugin/entries.ts'
import { type Plugin, readPlugin } from '../plugin/plugin.ts'
import { isIgnored } from '../plugin/source.ts'
import { DevError, codeOf, failed, messageOf } from '../support/errors.ts'
import { interrupted, interruptible } from '../support/interrupt.ts'
import { withoutStack } from '../support/location.ts'
import { type Flags, type Settings, resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'
import { TIMED_OUT, within } from '../support/timeout.ts'
import { watchFolder } from '../support/watch.ts'
import { SeenFiles, reactionTo } from './changes.ts'
import { HostOutput } from './host-output.ts'

export type StartHost = (
  plugin: Plugin,
  settings: Settings,
  output: Pick<BootOptions, 'onLog' | 'onOutput'>,
) => Promise<RunningHost>

/** Keeps a host running the plugin as it is on disk. A bad save is reported, and the next good one recovers. */
export class DevSession implements AsyncDisposable {
  running: RunningHost | undefined
  /** What the last start or save left wrong. */
  trouble: string | undefined
  readonly #dir: string
  readonly #flags: Flags
  readonly #startHost: StartHost
  readonly #seen: SeenFiles
  readonly #output = new HostOutput()
  #loaded: { plugin: Plugin; settings: Settings } | undefined
  #tools: Tool[] | undefined
  #watcher: AsyncDisposable | undefined
  #queue = Promise.resolve()

  constructor(dir: string, flags: Flags, startHost: StartHost) {
    this.#dir = dir
    this.#flags = flags
    this.#startHost = startHost
    this.#seen = new SeenFiles(dir)
  }

  async start(): Promise<void> {
    this.#watcher = await watchFolder(this.#dir, isIgnored, (paths) => this.#enqueue(() => this.#onChange(paths)))
    await this.#enqueue(() => this.#attempt('Started', () => this.#restart()))
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#watcher?.[Symbol.asyncDispose]()
    await this.#stop()
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    return (this.#queue = this.#queue.then(work))
  }

  async #onChange(paths: string[]): Promise<void> {
    const changed = this.#seen.changed(paths)
    const loaded = this.#loaded
    const reaction = changed.length > 0 ? reactionTo(changed, loaded?.plugin) : 'nothing'
    if (reaction === 'nothing') return
    if (reaction === 'restart' || !loaded || !this.running) return this.#attempt('Restarted', () => this.#restart())
    const gone = [...entryFiles(loaded.plugin.manifest).values()].find((file) => !existsSync(join(this.#dir, file)))
    if (reaction === 'reload' && gone) return progress(`${gone} is gone: waiting for a build or a save`)
    await this.#attempt('Reloaded', async () => {
      const isBuilt = reaction === 'build' && loaded.plugin.manifest.scripts?.build !== undefined
      if (isBuilt) await buildPlugin(loaded.plugin)
      await this.#reload(loaded.plugin, loaded.settings, isBuilt ? this.#seen.changedOutputs(loaded.plugin) : changed)
    })
  }

  async #attempt(verb: string, work: () => Promise<void>): Promise<void> {
    const [start, before] = [performance.now(), this.running]
    try {
      await this.#output.during(work)
      const tools = (await this.running?.probe.tools()) ?? []
      const changes = this.#tools ? toolChanges(this.#tools, tools) : `${tools.length} tools`
      this.#tools = tools
      this.trouble = undefined
      progress(
        `${before && before !== this.running ? 'Restarted' : verb} in ${Math.round(performance.now() - start)} ms: ${changes}`,
      )
    } catch (error) {
      if (!interrupted.aborted) await this.#report(error)
    }
  }

  async #report(error: unknown): Promise<void> {
    // Node's own syntax errors, and missing imports, come with no position.
    const plugin = this.#loaded?.plugin
    const syntax =
      plugin && ['BOOT_FAILED', 'RELOAD_FAILED'].includes(codeOf(error) ?? '') ? await syntaxError(plugin) : undefined
    this.trouble = syntax ?? messageOf(error)
    const advice =
      error instanceof DevError && !syntax && !/^Correct (that|the source)/.test(error.nextStep)
        ? `${error.nextStep} `
        : ''
    progress(`error ${this.trouble}\n${advice}Waiting for the next save.`)
  }

  async #restart(): Promise<void> {
    await this.#stop()
    this.#loaded = undefined
    const plugin = readPlugin(this.#dir)
    const settings = resolveSettings(this.#dir, this.#flags)
    this.#loaded = { plugin, settings }
    this.#output.rowIds = rowIdsOf(plugin)
    const running = await this.#startHost(plugin, settings, this.#output).finally(() =>
      this.#seen.changedOutputs(plugin),
    )
    this.running = running
    void running.exited.then(async () => {
      if (this.running !== running) return
      await this.#stop()
      await this.#report(crashError(running.host, running.output(), 'crashed'))
    })
    const fault = (await inactivePart(running, plugin, settings)) ?? (await unknownConfigKey(running, plugin))
    if (fault) throw fault
  }

  async #reload(plugin: Plugin, settings: Settings, changedFiles: string[]): Promise<void> {
    const running = this.running as RunningHost
    const client = entryFiles(plugin.manifest).get('./client')
    const isClientOnly = changedFiles.length > 0 && changedFiles.every((file) => file.replace(/\.map$/, '') === client)
    if (!isClientOnly || this.trouble) {
      const cause = await whyUnsupported(running.host, 'reload')
      if (cause) {
        progress(`DSH ${running.host.version} cannot reload a plugin: ${cause}.`)
        return this.#restart()
      }
      const result = await interruptible(
        within(settings.startTimeoutMs, running.probe.reload({ packageName: plugin.name, dir: plugin.dir })),
      )
      if (result === TIMED_OUT) {
        // A plugin that hangs cannot be unloaded, so the next save gets a new host.
        await this.#stop()
        throw failed(
          'RELOAD_HANGS',
          `${plugin.name} hangs: its apply() has not returned after ${settings.startTimeoutMs / 1000} s`,
          'Make it return.',
        )
      }
      if (result.error)
        throw failed('RELOAD_FAILED', withoutStack(withoutSecrets(result.error, running.secrets())), 'Correct that.')
      // As for a bundle with no code of its own in the host, such as one that only names an MCP server.
      if (!result.isProven) return this.#restart()
    }
    if (client) await running.probe.reloadInPages(plugin.name)
    const fault = await inactivePart(running, plugin, settings)
    if (fault) throw fault
  }

  async #stop(): Promise<void> {
    const { running } = this
    this.running = undefined
    await running?.[Symbol.asyncDispose]()
  }

  /** What keeps the host from being healthy now, if anything. */
  async health(): Promise<string | undefined> {
    if (this.trouble) return `failed: ${this.trouble}`
    const rows = await this.running?.probe.inactiveRows()
    return rows ? (rows.length > 0 ? describeInactive(rows) : undefined) : 'DSH is starting.'
  }
}

function toolChanges(before: Tool[], after: Tool[]): string {
  const byName = (tools: Tool[]): Map<string, string> => new Map(tools.map((tool) => [tool.name, JSON.stringify(tool)]))
  const [was, is] = [byName(before), byName(after)]
  const groups = {
    added: [...is.keys()].filter((name) => !was.has(name)),
    changed: [...is.keys()].filter((name) => was.has(name) && was.get(name) !== is.get(name)),
    gone: [...was.keys()].filter((name) => !is.has(name)),
  }
  const parts = Object.entries(groups).flatMap(([what, names]) =>
    names.length > 0 ? [`${what} ${names.join(', ')}`] : [],
  )
  return parts.join('; ') || 'the same tools'
}
