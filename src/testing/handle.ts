import { type Turn, summarizeTurn } from '../connector/turn.ts'
import { callHost, fetchSignedIn } from '../host/web-ui/requests.ts'
import { rowIdsOf } from '../project/plugin.ts'
import type { LogLine, SessionEvent, Tool, ToolResult } from '../host/protocol/probe.ts'
import { callTool } from '../runtime/call.ts'
import { nearest } from '../util/nearest.ts'
import { type SendOptions, answering, answersOf, currentSession } from './conversation.ts'
import { seed } from './options.ts'
import type { TestHost } from './test-host.ts'
import type { Model } from './test-model.ts'

export interface CommandResult {
  isError: boolean
  text: string
}

/** What both the Playwright and the vitest fixture offer. */
export interface HostHandle {
  url: string
  workspace: string
  model: Model
  /** What has been sent to `ctx.logger`. */
  logs: LogLine[]
  /** Runs a tool with no model. */
  call(tool: string, args?: object, options?: Pick<SendOptions, 'approvals'>): Promise<ToolResult>
  tools(): Promise<Tool[]>
  /** Runs a slash command, as in `/note buy milk`, and waits for any turn that it starts. */
  command(line: string, options?: Pick<SendOptions, 'approvals'>): Promise<CommandResult>
  /** Has the model sum the session up now, as a full window would. */
  compact(): Promise<void>
  /** The id of the session that prompts go to. */
  session(): Promise<string>
  /** Later prompts go to a new session. Gives its id. */
  newSession(): Promise<string>
  /** Later prompts go to that session, which is read from disk if it is not open. */
  resume(sessionId: string): Promise<void>
  /** The session's log, or its events of one type. */
  events(type?: string): Promise<SessionEvent[]>
  /** The turns that subagents have ended during this test. */
  subagentTurns(): Promise<Turn[]>
  /** Stops the host and starts it on the same home. The session goes on. */
  restart(): Promise<void>
  /** Unloads the plugin and loads its code again, as a save under `dev` does. */
  reload(): Promise<void>
  /** What DSH's settings service holds. The section is the plugin's first row, unless one is named. */
  settings: {
    read(section?: string): Promise<Record<string, unknown>>
    write(values: object, section?: string): Promise<void>
  }
  /** Calls a channel of `ctx.connection.rpc`, as the plugin's browser code would. */
  rpc(channel: string, endpoint: string, payload?: unknown): Promise<unknown>
  /** Requests a path of the Web UI's server, such as a route of the plugin's, signed in. */
  fetch(path: string, init?: RequestInit): Promise<Response>
  /** Changes DSH's language as its settings page does. An open page follows without a reload. */
  setLocale(locale: 'en' | 'zh'): Promise<void>
  /** Writes files into the workspace. */
  seed(files: Record<string, string>): void
  /** Lets the plugin log errors that match, which otherwise fail the test. */
  allowError(pattern: RegExp): void
}

/** What an open page must do when the test changes the host or the session. */
export interface PageHooks {
  onRestart(): Promise<void>
  onSession(sessionId: string): Promise<void>
  /** The turns that the command ran have ended, and a later `turn()` must not return them. */
  onCommandDone(): Promise<void>
}

export function handleOf(host: TestHost, page?: PageHooks): HostHandle {
  const { workspace } = host
  const open = async (resume?: string): Promise<string> => {
    const id = await host.runtime.probe.openSession({ cwd: workspace, resume, isForPage: Boolean(page) })
    host.sessionId = id
    await page?.onSession(id)
    return id
  }
  const session = async (): Promise<string> => host.sessionId ?? (page ? open() : currentSession(host))
  const sectionOf = async (
    named: string = rowIdsOf(host.plugin)[0] ?? '',
  ): Promise<{ name: string; values: Record<string, unknown> }> => {
    const all = await host.runtime.probe.readSettings()
    if (Object.hasOwn(all, named)) return { name: named, values: all[named] as Record<string, unknown> }
    const how =
      host.runtime.host.traits.settingsIn === 'settings.yaml'
        ? 'settings.register() makes one'
        : 'a row has one if a field of its Config is volatile()'
    throw new Error(
      `The host has no section of settings "${named}": ${how}. The nearest are ${nearest(named, Object.keys(all)).join(', ')}.`,
    )
  }
  const handle: HostHandle = {
    url: host.runtime.url,
    workspace,
    model: host.model,
    logs: host.logs,
    call(tool, args = {}, options = {}) {
      const nextAnswer = answersOf(options)
      return callTool(host.runtime, tool, args, workspace, () => nextAnswer() === 'allow')
    },
    tools: () => host.runtime.probe.tools(),
    async command(line, options = {}) {
      const sessionId = await session()
      const outcome = await answering(host, options, (ticket) => host.runtime.probe.runCommand(sessionId, line, ticket))
      await page?.onCommandDone()
      if (host.model.faults[0]) throw new Error(host.model.faults[0])
      if ('known' in outcome)
        throw new Error(`"${line}" is no command. There are ${outcome.known.map((name) => `/${name}`).join(', ')}.`)
      return outcome
    },
    async compact() {
      const count = async (): Promise<number> => (await handle.events('compaction/summary')).length
      const before = await count()
      const { text } = await handle.command('/compact')
      if ((await count()) === before) throw new Error(`Nothing was compacted: ${text}`)
    },
    session,
    newSession: () => open(),
    async resume(sessionId) {
      await open(sessionId)
    },
    async events(type) {
      const events = await host.runtime.probe.sessionEvents(await session())
      return events.filter((event) => !type || event.type === type)
    },
    subagentTurns: async () => (await host.subagentTurns()).map(({ events }) => summarizeTurn(events)),
    async restart() {
      // A host does not store a session in which nothing has happened.
      const isStored =
        host.sessionId !== undefined && (await handle.events()).some(({ type }) => /^(turn|command)\//.test(type))
      await host.restart()
      handle.url = host.runtime.url
      await page?.onRestart()
      if (isStored) await open(host.sessionId)
      else host.sessionId = undefined
    },
    reload: () => host.reload(),
    settings: {
      read: async (section) => (await sectionOf(section)).values,
      write: async (values, section) => host.runtime.probe.changeSettings((await sectionOf(section)).name, values),
    },
    rpc: (channel, endpoint, payload) => callHost(handle.url, channel, endpoint, payload),
    fetch: (path, init) => fetchSignedIn(handle.url, path, init),
    setLocale: (locale) => host.runtime.probe.changeSettings('locale', { preference: locale }),
    seed: (files) => seed(workspace, files),
    allowError(pattern) {
      host.allowed.push(pattern)
    },
  }
  return handle
}
