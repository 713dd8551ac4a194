// All that a rule can know. It is plain data, which a gate has gathered and a test can read from a file.
import type { Turn } from '../connector/turn.ts'
import type { Leftover, ListenerState, Prompt } from '../host/protocol/audit.ts'
import type { DeclaredCall } from '../project/config-file.ts'
import type { Place } from '../report/place.ts'
import type { Health, LoggedError } from '../runtime/health.ts'
import type { ApiEvidence, PromisedHosts } from './api/evidence.ts'
import type { Baseline, ModelText, Tapes } from './surface/evidence.ts'
import type { Dependency, GitInstall } from './package/evidence.ts'

export interface Evidence {
  /** Steps such as building and booting, each of which ends or throws. */
  steps: Step[]
  dependencies: Dependency[]
  /** One if an install from git is offered, and else none. */
  gitInstalls: GitInstall[]
  api: ApiEvidence
  promisedHosts: PromisedHosts
  boots: Boot[]
  loggedErrors: (LoggedError & { occasion: Occasion })[]
  brokenPresets: { id: string; cause: string; place?: Place | undefined }[]
  /** In the order in which they were taken. */
  turns: TurnRecord[]
  promptComparisons: PromptComparisons
  promptSizes: { preset: string; tokens: number; window: number }[]
  calls: CallRecord[]
  pages: PageRecord[]
  savedSettings: { label: string; slot: string; isKept: boolean }[]
  /** Whether unloading the plugin ended in the time that DSH gives it. */
  unload: { hasEnded: boolean; timeoutMs: number }
  leftovers: (Omit<Leftover, 'stack'> & { place?: Place | undefined })[]
  reload: { hasEnded: boolean; errors: LoggedError[]; lostTools: string[] }
  /** The tools of the first start that a restart did not bring back. */
  toolsLostInRestart: string[]
  resumedAfterRestart: Resumed[]
  resumedAfterRemoval: Resumed[]
  files: Files
  profiles: ProfileRun[]
  baseline: Baseline
  modelTexts: ModelText[]
  tapes: Tapes
  unusedTapes: string[]
}

export interface Step {
  title: string
  /** What to say of a step that has ended well, if anything. */
  detail?: string
  failure?: StepFailure
}

export interface StepFailure {
  code: string
  message: string
  nextStep: string
  place?: Place | undefined
  isMachinesFault: boolean
}

/** When in a check a host was running. */
export type Occasion = 'start' | 'unload' | 'restart' | 'saved settings' | 'removal' | 'headless' | 'sdk'

export interface Boot extends Omit<Health, 'missingHooks'> {
  occasion: Occasion
}

/** Something of the plugin's, by name, and the line that made it. */
export interface Named {
  name: string
  place?: Place | undefined
}

/** `name` is the event. Its state is that of one turn. */
export interface Listener extends Named, ListenerState {
  hasRun: boolean
}

/** What matters here of a request to the model. */
export interface Request {
  system: string
  /** `schemaType` is absent for a tool with no parameters. */
  tools: { name: string; schemaType?: unknown }[]
  messages: { role: string; text: string; callIds?: string[] | undefined; answersCall?: string | undefined }[]
}

export interface TurnRecord {
  preset: string
  /** It is the first of the first session in its preset. */
  isFirst: boolean
  isInDefaultPreset: boolean
  timeoutMs: number
  /** Absent if it had not ended by then. */
  turn?: Turn | undefined
  requests: Request[]
  prompts: Prompt[]
  listeners: Listener[]
  /** The plugin's tools and parts of the prompt. */
  registered: Named[]
  /** Where the error that it ended with was thrown. */
  errorPlace?: Place | undefined
}

export interface PromptComparisons {
  /** Each has turns whose prompts should all be the same. */
  sets: { between: 'steps' | 'turns' | 'sessions' | 'restarts'; turns: TurnRecord[] }[]
  /** Each minute of the check, here and in UTC, as `h:mm` with the hour from 0 to 11. */
  timesOfDay: string[]
}

export interface CallRecord {
  /** The name of its line in a report. */
  title: string
  call: DeclaredCall
  timeoutSeconds: number
  /** Absent if it did not return in time. */
  result?: { isError: boolean; text: string; shown: string }
}

export interface PageError {
  text: string
  isUncaught: boolean
  /** Of a request that failed. */
  status?: number | undefined
  path?: string | undefined
  place?: Place | undefined
}

export interface PageRecord {
  locale: 'en' | 'zh'
  packageName: string
  isServed: boolean
  isLoaded: boolean
  errorsOnOpen: PageError[]
  errorsOnSave: PageError[]
  /** The paths that the plugin serves, and those of all paths that answered 404 to a write only once a value was saved. */
  ownRoutes: string[]
  refusedWrites: string[]
  /** The labels of the pages of settings that show nothing. */
  blank: string[]
  openedSlots: string[]
  unopenedSlots: string[]
}

/** A stored session that was opened again. */
export interface Resumed {
  /** Its turn before the restart. */
  first: TurnRecord
  openError?: string
  turn?: TurnRecord
  /** The events that the plugin had added to sessions. */
  appended: Named[]
  /** As they were after the attempt. */
  listeners: Listener[]
}

export interface Files {
  packageName: string
  /** What differs once the host has stopped. Each name begins with `user/`, `workspace/` or `elsewhere/`, where DSH was started. */
  changed: Named[]
  /** From the folder that DSH was started in. */
  readInStartFolder: Named[]
  isStartFolderInRequests: boolean
}

export interface ProfileRun {
  profile: 'headless' | 'sdk'
  hostVersion: string
  outcome: 'answered' | 'never ends' | 'never answers' | 'exited'
  /** Why it exited. */
  cause?: string
  place?: Place | undefined
}
