import type { ServerResponse } from 'node:http'
import { refuseUnhealthy, verdictOnLogs, verdictOnRows } from '../gates/health.ts'
import { isContextFromHost, valuesInPrompt } from '../host/adapter/prompt.ts'
import type { LogLine } from '../host/protocol/observation.ts'
import type { EndedTurn } from '../host/protocol/probe.ts'
import { type ChatRequest, textOf } from '../model/chat.ts'
import { type ModelServer, serveModel } from '../model/server.ts'
import type { KnownValues } from '../model/tape/mask.ts'
import { faultOf, faultText, withoutStack } from '../report/location.ts'
import { crashError } from '../runtime/readiness.ts'
import type { Setup } from '../runtime/setup.ts'
import { knownValues } from '../runtime/take-view.ts'
import {
  type Throwaway,
  type ThrowawayOptions,
  makeFolders,
  prepareThrowaway,
  restartThrowaway,
  startThrowaway,
} from '../runtime/throwaway.ts'
import { startedBy } from '../util/process-tree.ts'
import { tempFolder } from '../util/temp-folder.ts'
import { within } from '../util/timeout.ts'
import type { TestModel } from './test-model.ts'

/** What a host has logged and printed over some time. */
export interface HostOutput {
  logs: LogLine[]
  printed: string[]
}

/** The test that is using a host. */
export interface HostUser extends HostOutput {
  model: TestModel
  /** The logged errors that do not fail it. */
  allowed: RegExp[]
}

/** A host that takes longer than this to answer is not given to another test. */
const ANSWER_MS = 5000

/** A running host and its model server. It serves one test at a time, which gets its output and answers its requests. */
export class FixtureHost {
  /** The plugin without a test's own options. */
  readonly setup: Setup
  readonly options: ThrowawayOptions
  /** It holds the model server, the host's folders and the tests' workspaces. */
  readonly #resources = new AsyncDisposableStack()
  #server: ModelServer | undefined
  #runtime: Throwaway | undefined

  #user: HostUser | undefined
  /** Every test starts with this, as it would on a host of its own. */
  #bootOutput: HostOutput = { logs: [], printed: [] }
  /** What came between two tests, or after the last. */
  readonly #idleOutput: HostOutput = { logs: [], printed: [] }
  readonly #allowedByAnyTest: RegExp[] = []

  /** The current test's, where that is not the folder in which the host was started. */
  #folders: { root: string; workspace: string } | undefined
  readonly #earlierWorkspaces = new Set<string>()
  #testStartedAt = 0
  #turnsRead = 0
  #stateAtBoot: string | undefined
  #isSpent = false

  constructor(setup: Setup, options: ThrowawayOptions) {
    this.setup = setup
    const output = (): HostOutput => this.#user ?? this.#idleOutput
    this.options = {
      ...options,
      onObservation(observation) {
        if (observation.type === 'log') output().logs.push(observation.line)
        if (observation.type === 'thrown') output().printed.push(`${faultText(faultOf(observation.thrown))}\n`)
      },
      onOutput: (text) => output().printed.push(text),
      onDebugger: (url) => process.stderr.write(`Debugger listening on ${url}\n`),
    }
  }

  /** Another after each restart. */
  get runtime(): Throwaway {
    if (!this.#runtime) throw new Error('The host has not started.')
    return this.#runtime
  }

  get isStarted(): boolean {
    return this.#runtime !== undefined
  }

  get workspace(): string {
    return (this.#folders ?? this.runtime).workspace
  }

  /** From now on, the host's output and requests are this test's. */
  attach(user: HostUser): void {
    user.logs.push(...this.#bootOutput.logs)
    user.printed.push(...this.#bootOutput.printed)
    this.#user = user
    this.#testStartedAt = Date.now()
  }

  detach(): void {
    this.#allowedByAnyTest.push(...(this.#user?.allowed ?? []))
    if (this.#folders) this.#earlierWorkspaces.add(this.#folders.workspace)
    this.#user = undefined
  }

  async start({ hasPage, preparesNext }: { hasPage: boolean; preparesNext: boolean }): Promise<void> {
    this.#server = this.#resources.use(
      await serveModel({
        chat: (body, response) => this.#answer(body, response),
        modelNames: () => [],
        onRefused: (message) => this.#user?.model.faults.push(message),
      }),
    )
    const starting = startThrowaway({ ...this.options, modelUrl: this.#server.baseUrl })
    // The next test's modules load while this host boots.
    if (preparesNext) prepareThrowaway(this.options)
    this.#runtime = this.#resources.use(await starting)
    await this.#requireHealthy()
    if (!hasPage) return
    for (const [section, values] of Object.entries(this.setup.host.traits.unfoldedChat))
      await this.runtime.probe.changeSettings(section, values)
  }

  async restart(): Promise<void> {
    this.#runtime = await restartThrowaway(this.runtime, this.options)
    this.#turnsRead = 0
    await this.#requireHealthy()
  }

  async reload(): Promise<void> {
    const { local } = this.setup
    const { error, isProven } = await this.runtime.probe.reload({
      packageNames: local.map(({ name }) => name),
      dirs: local.map(({ dir }) => dir),
    })
    if (error || !isProven)
      throw new Error(
        `The plugin did not load again: ${error ? withoutStack(error) : 'it has no code of its own in the host.'}`,
      )
    await this.#requireHealthy()
  }

  async stop(): Promise<void> {
    await this.#runtime?.stop()
    await this.#resources.disposeAsync()
  }

  /** The values that stand on tape by name. */
  knownValues(): KnownValues {
    return {
      ...(this.#runtime && knownValues({ ...this.#runtime, ...this.#folders }, this.setup.plugin)),
      ...(this.#folders && { hostRoot: this.runtime.root }),
      ...(this.#server && { model: new URL(this.#server.baseUrl).host }),
    }
  }

  /** The next turn that has ended, of those that began during the current test. */
  async nextEndedTurn(): Promise<EndedTurn | undefined> {
    while (true) {
      const turn = await this.runtime.probe.endedTurn(this.#turnsRead)
      if (!turn) return undefined
      this.#turnsRead++
      if (this.#isOfCurrentTest(turn)) return turn
    }
  }

  async subagentTurns(): Promise<EndedTurn[]> {
    return (await this.runtime.probe.subagentTurns()).filter((turn) => this.#isOfCurrentTest(turn))
  }

  /** Why a test with these logs fails, if it does. */
  loggedFault(logs: LogLine[], allowed: RegExp[]): Error | undefined {
    const verdict = verdictOnLogs(logs.filter(({ text }) => !allowed.some((pattern) => text.search(pattern) >= 0)))
    return verdict.length > 0 ? new Error(verdict.map(({ detail }) => detail).join('\n')) : undefined
  }

  crashFault(): Error {
    return crashError(this.setup.host, this.runtime.output(), 'crashed')
  }

  /** An error that was logged while no test was using the host. */
  idleFault(): Error | undefined {
    return this.loggedFault(this.#idleOutput.logs, this.#allowedByAnyTest)
  }

  /** Notes how the boot has left the host, which is how each later test must find it. */
  async prepareToShare(): Promise<void> {
    const { logs = [], printed = [] } = this.#user ?? {}
    this.#stateAtBoot = await this.#state()
    this.#bootOutput = { logs: [...logs], printed: [...printed] }
  }

  /** Gives the current test an empty workspace, laid out as that of a host of its own is. */
  newWorkspace(): void {
    const { root, workspace } = makeFolders(this.#resources.use(tempFolder()).path)
    this.#folders = { root, workspace }
  }

  /** Whether it is healthy, and as its boot left it in all that can be seen from outside. */
  async isReusable(): Promise<boolean> {
    if (this.isSpent) return false
    const answer = await within(ANSWER_MS, this.#isAsAtBoot())
    return answer === true
  }

  /** Whether it has stopped, or has asked the model something that rules another test out. */
  get isSpent(): boolean {
    return this.#isSpent || this.runtime.hasStopped()
  }

  async #isAsAtBoot(): Promise<boolean> {
    try {
      // What that work goes on to log would count for the next test.
      if (await this.runtime.probe.isBusy()) return false
      return (await verdictOnRows(this.runtime)).length === 0 && (await this.#state()) === this.#stateAtBoot
    } catch {
      // It has stopped, which the caller reports.
      return false
    }
  }

  async #state(): Promise<string> {
    const { probe, pid, secrets } = this.runtime
    // The host works on its answer while the processes are listed.
    const settings = probe.readSettings()
    const processes = startedBy(pid)?.map(({ command }) => command)
    return JSON.stringify({ settings: await settings, secrets: secrets(), processes: processes?.toSorted() })
  }

  /** Logged errors are judged when the test ends, since it may yet allow them. */
  async #requireHealthy(): Promise<void> {
    const verdict = await refuseUnhealthy(this.runtime)
    const gap = verdict.find(({ status }) => status === 'skipped')
    if (gap) throw new Error(gap.detail)
  }

  #isOfCurrentTest({ events: [start] }: EndedTurn): boolean {
    return this.#earlierWorkspaces.size === 0 || (start?.time ?? 0) >= this.#testStartedAt
  }

  async #answer(body: ChatRequest, response: ServerResponse): Promise<void> {
    // What is asked during the boot is on a test's tape, so each test needs a boot.
    if (this.#stateAtBoot === undefined) this.#isSpent = true
    const isOfEarlierTest = this.#earlierWorkspaces.has(workspaceOf(body) ?? '')
    if (this.#user && !isOfEarlierTest) return this.#user.model.answer(body, response)
    // It is left unanswered until the host stops. A refusal would end its turn, and be logged, during another test.
    this.#isSpent = true
  }
}

/** The workspace of the session that makes a request, as the host has told the model. */
function workspaceOf({ messages }: ChatRequest): string | undefined {
  const contexts = messages.filter((message) => isContextFromHost(message.role, textOf(message)))
  return valuesInPrompt(contexts.map(textOf).join('\n')).cwd
}
