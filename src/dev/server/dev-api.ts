import { EventEmitter } from 'node:events'
import { type Turn, summarizeTurn } from '../../connector/turn.ts'
import type { LogLine, PresetView, ToolResult } from '../../host/protocol/probe.ts'
import { type Fault, faultText, withoutStack } from '../../report/location.ts'
import { redactor } from '../../report/redactor.ts'
import { callTool } from '../../runtime/call.ts'
import type { Approver } from '../../runtime/runtime.ts'
import { badInput, failed } from '../../util/errors.ts'
import { DevServer } from './dev-server.ts'
import type { Failure, Ready } from './events.ts'
import { readyLine } from './lines.ts'

/** One line that the dev server has printed. */
export interface LogEntry {
  time: number
  level: LogLine['level']
  /** A row's id, `output` or `dev`. */
  from: string
  text: string
}

export interface Status {
  state: 'starting' | 'ready' | 'failed'
  plugins: string[]
  hostVersion: string | undefined
  ready: (Ready & { time: number }) | undefined
  failure: Failure | undefined
  /** Since the last reload. */
  thrown: Fault[]
  typeErrors: string[]
}

export interface RunOptions {
  /** The session's workspace. By default, that of `dev`. */
  cwd?: string | undefined
  approve?: boolean | Approver | undefined
}

const MOST_ENTRIES = 5000
const MOST_THROWN = 50

/** Queries and commands on a running dev server. The inspector, `call --dev` and `mcp` all use it. */
export class DevApi extends EventEmitter<{ change: []; entry: [LogEntry] }> {
  readonly server: DevServer
  readonly #entries: LogEntry[] = []
  #last: Pick<Status, 'ready' | 'thrown' | 'typeErrors'> = { ready: undefined, thrown: [], typeErrors: [] }

  constructor(server: DevServer) {
    super()
    this.server = server
    const note = (level: LogEntry['level'], from: string, text: string): void => {
      const entry = { time: Date.now(), level, from, text }
      this.#entries.push(entry)
      if (this.#entries.length > MOST_ENTRIES) this.#entries.shift()
      this.emit('entry', entry)
      this.emit('change')
    }
    server.on('log', ({ level, rowId = 'host', text }) => note(level, rowId, withoutStack(text)))
    server.on('output', (text) => note('info', 'output', text))
    server.on('progress', (line) => note('info', 'dev', line))
    server.on('failure', ({ message }) => note('error', 'dev', message))
    server.on('thrown', (fault) => {
      this.#last.thrown = [...this.#last.thrown, fault].slice(-MOST_THROWN)
      note('error', fault.rowId ?? 'page', faultText(fault))
    })
    server.on('ready', (ready) => {
      this.#last.ready = { ...ready, time: Date.now() }
      this.#last.thrown = []
      note('info', 'dev', readyLine(ready))
    })
    server.on('types', (errors) => {
      this.#last.typeErrors = errors
      this.emit('change')
    })
    server.trace.on('change', () => this.emit('change'))
  }

  status(): Status {
    const { failure, current } = this.server
    let state: Status['state'] = 'starting'
    if (failure) state = 'failed'
    else if (current && this.#last.ready) state = 'ready'
    return {
      state,
      plugins: current?.project.plugins.map(({ name }) => name) ?? [],
      hostVersion: current?.runtime.host.version,
      failure,
      ...this.#last,
    }
  }

  /** The status once the host has caught up with the files. */
  async settled(): Promise<Status> {
    await this.server.settled()
    return this.status()
  }

  /** The running host. Throws unless it runs the code that is on disk now. */
  async running(): Promise<NonNullable<DevServer['current']>> {
    await this.server.settled()
    const { failure, current } = this.server
    if (current && !failure) return current
    throw failed(
      failure?.code ?? 'NOT_RUNNING',
      `The host is not running the code on disk: ${failure?.message ?? 'it has stopped.'}`,
      'Correct that and save.',
    )
  }

  logs(from?: string, count = 200): LogEntry[] {
    return this.#entries.filter((entry) => !from || entry.from === from).slice(-count)
  }

  /** Runs `work`, and also returns what the plugin printed, logged or threw meanwhile. */
  async #withOutput<T>(work: () => Promise<T>): Promise<{ result: T; lines: string[] }> {
    const lines: string[] = []
    const note = ({ from, text }: LogEntry): void => {
      if (from !== 'dev') lines.push(text)
    }
    this.on('entry', note)
    try {
      const result = await work()
      await this.server.current?.runtime.readOutput()
      this.server.flushOutput()
      return { result: redactor.redactDeep(result), lines }
    } finally {
      this.off('entry', note)
    }
  }

  async call(
    tool: string,
    args: unknown,
    { cwd, approve }: RunOptions = {},
  ): Promise<{ result: ToolResult; lines: string[] }> {
    const { runtime, workspace } = await this.running()
    return this.#withOutput(() => callTool(runtime, tool, args, cwd ?? workspace, approverFor(approve)))
  }

  /** In a new session, unless one is named. */
  async turn(
    prompt: string,
    session?: string,
    { approve }: RunOptions = {},
  ): Promise<{ result: Turn & { session: string }; lines: string[] }> {
    const { runtime, workspace: cwd } = await this.running()
    const sessionId = await runtime.probe.openSession({ cwd, resume: session })
    return this.#withOutput(async () => {
      const events = await runtime.asking(approverFor(approve), (ticket) =>
        runtime.probe.runTurn({ prompt, cwd, sessionId, ticket }),
      )
      return { ...summarizeTurn(events), session: sessionId }
    })
  }

  /** What the model would read at the start of a new session. */
  async prompt(preset?: string): Promise<PresetView> {
    const { probe } = (await this.running()).runtime
    const { usable } = await probe.presets()
    const id = preset ?? usable[0] ?? ''
    if (usable.includes(id)) {
      const { presets } = await probe.readView({ presets: [id] })
      if (presets[0]) return redactor.redactDeep(presets[0])
    }
    throw badInput('NO_PRESET', `The preset "${preset}" cannot be read.`, `There are ${usable.join(', ')}.`)
  }
}

function approverFor(approve: RunOptions['approve']): Approver {
  return typeof approve === 'function' ? approve : () => approve === true
}
