import type { AuditMethods } from './audit.ts'
import type { MissingHook } from './hooks.ts'
import type { Observation, SessionEvent } from './observation.ts'
import type { RowState, ToolRun } from './trace.ts'

export type { LogLine, SessionEvent, Thrown } from './observation.ts'

/** A row, or a plugin nested in one, that is enabled and not active. */
export interface InactiveRow {
  id: string
  packageName: string
  state: 'importing' | 'waiting' | 'starting' | 'failed'
  /** The services that it waits for. */
  missing: string[]
  /** Those that are there, if it waits. */
  provided?: string[]
  isNested?: boolean
  /** The stack of what it threw, where the host goes on without it. */
  error?: string | undefined
}

export interface UnknownKey {
  rowId: string
  key: string
  known: string[]
}

export interface ReloadRequest {
  packageNames: string[]
  /** Their folders, and those of the local code that they import. */
  dirs: string[]
}

export interface ReloadResult {
  /** Every row of the plugin runs newly loaded code, and none of the old code is still mounted. */
  isProven: boolean
  /** The stack of what it threw. */
  error?: string
}

export interface Tool {
  name: string
  description: string
  parameters: Record<string, unknown>
}

export interface ToolCall {
  name: string
  args: unknown
  /** The session's workspace. */
  cwd: string
  /** What it asks of the user comes back as `approve`, with this. */
  ticket?: string | undefined
}

export interface ToolResult {
  isError: boolean
  /** What the model would read. */
  text: string
  /** The tool's own text, if DSH has cut that short for the model. */
  wholeText?: string
  value?: unknown
  /** DSH's code for the failure, if it has one. */
  code?: string | undefined
  /** It asked for this approval, and did not get it. */
  refused?: Approval
}

export interface Approval {
  tool: string
  reason: string
}

/** A debugger's port on loopback. With `waits`, no row starts until one has attached. */
export interface Inspect {
  port: number
  waits: boolean
}

export interface TurnRequest {
  prompt: string
  cwd: string
  /** One that is open. By default, the one that calls in `cwd` share. */
  sessionId?: string | undefined
  ticket?: string | undefined
}

export interface SessionRequest {
  cwd: string
  /** By default, the host's default. */
  preset?: string | undefined
  /** A stored session to open, in place of a new one. */
  resume?: string | undefined
  /** It is listed under that workspace in the page. */
  isForPage?: boolean
  /** The one that calls have used so far, if there is one. */
  isShared?: boolean
}

export interface EndedTurn {
  sessionId: string
  events: SessionEvent[]
}

/** What a slash command said; or, if there is none of that name, those that there are. */
export type CommandOutcome = { isError: boolean; text: string } | { known: string[] }

export interface ViewRequest {
  /** The workspace of a session to open for each preset. Without it none is opened, and nothing is stored. */
  sessionIn?: string
  /** By default, all. */
  presets?: string[]
  ignoreTools?: string[]
  ignoreSources?: string[]
}

export interface PresetView {
  id: string
  registered: (Tool & { source: string })[]
  shown: (Tool & { source: string })[]
  sections: { name: string; text: string; source: string }[]
  commands: { name: string; description: string }[]
  /** Those that the model is offered. */
  skills: { name: string; description: string; text: string; source: string }[]
}

export interface PresetFailure {
  id: string
  error: string
  /** The host knows, and offers it to no session. Otherwise it failed as it was mounted. */
  isListedAsBroken: boolean
}

/** What a model could read on a host, with this run's paths and ports still in it. */
export interface RawView {
  hostVersion: string
  /** The default one first. */
  presets: PresetView[]
  failures: PresetFailure[]
  compaction: Record<string, unknown>
  mcpServersDown: string[]
  /** Those of the host's environment and of its plugins' config, to be masked. */
  secrets: Record<string, string>
}

/** What dsh-dev can ask of a running host. */
export interface ProbeMethods extends AuditMethods {
  missingHooks(): MissingHook[]
  /** Resolves when nothing is loading any more, with the rows that did not become active. */
  settle(): Promise<InactiveRow[]>
  inactiveRows(): InactiveRow[]
  inactiveParts(rowIds: string[]): InactiveRow[]
  unknownConfigKeys(rowIds: string[]): UnknownKey[]
  pid(): number
  listeningPorts(): number[]
  reload(request: ReloadRequest): Promise<ReloadResult>
  /** With `isForced`, open pages start that code anew even if it is the same. */
  reloadInPages(packageName: string, isForced?: boolean): boolean
  rows(): RowState[]
  /** Lets pages that are broken load again. */
  wakePages(): void
  /** Every preset's, each once. */
  allTools(): Promise<(Tool & { source: string })[]>
  unload(rowIds: string[]): Promise<void>
  /** Enables rows that were unloaded. Returns the stack of what one threw. */
  loadAgain(rowIds: string[]): Promise<string | undefined>
  providers(): string[]
  /** The default one first. */
  presets(): Promise<{ usable: string[]; broken: PresetFailure[] }>
  /** Those that the open sessions use. */
  presetsInUse(): string[]
  /** Returns its id. From then on it is the one that calls in `cwd` share. */
  openSession(request: SessionRequest): Promise<string>
  cancelTurns(): void
  /** Resolves when all that it has printed is in the pipes. */
  flushOutput(): Promise<void>
  /** From now on each of these may run once, and no other call at all. */
  allowOnly(runs: ToolRun[]): void
  /** With a workspace, the page opens ready for a prompt. Adding one that is there changes nothing. */
  addWorkspace(path: string): Promise<void>
  changeSettings(section: string, values: object): Promise<void>
  /** The tools of the default preset. */
  tools(): Promise<Tool[]>
  /** The tool of that name in any preset, or in a session in `cwd`; failing that, every name there is. */
  findTool(name: string, cwd: string): Promise<{ tool: Tool } | { names: string[] }>
  callTool(call: ToolCall): Promise<ToolResult>
  runTurn(request: TurnRequest): Promise<SessionEvent[]>
  endedTurn(index: number): EndedTurn | undefined
  subagentTurns(): EndedTurn[]
  /** Whether a turn, a command or a call of a tool has begun and not ended. */
  isBusy(): boolean
  /** The sections of that session's last prompt, by name. */
  lastPrompt(sessionId: string): Record<string, string>
  sessionEvents(sessionId: string): SessionEvent[]
  runCommand(sessionId: string, line: string, ticket: string): Promise<CommandOutcome>
  commandNames(): Promise<string[]>
  readSettings(): Record<string, unknown>
  readView(request: ViewRequest): Promise<RawView>
}

/** What a running host tells dsh-dev. */
export interface ProbeEvents {
  observe(observation: Observation): void
  approve(ticket: string, approval: Approval): Promise<boolean>
}
