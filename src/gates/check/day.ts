import type { Host } from '../../host/host.ts'
import type { ChatRequest } from '../../model/chat.ts'
import type { Project } from '../../project/project.ts'
import type { Settings } from '../../project/settings.ts'
import type { Testimony } from '../../host/protocol/witness.ts'
import { type Finding, fromError } from '../../report/finding.ts'
import { runDeclaredCalls } from '../../runtime/declared-calls.ts'
import { swallowedError } from '../../runtime/health.ts'
import { STOP_TIMEOUT_MS } from '../../runtime/host-process.ts'
import { crashError } from '../../runtime/readiness.ts'
import type { Throwaway } from '../../runtime/throwaway.ts'
import { DevError, codeOf, failed, messageOf } from '../../util/errors.ts'
import { interruptible } from '../../util/interrupt.ts'
import { within } from '../../util/timeout.ts'
import { estimateTokens, overflow } from '../../view/size.ts'
import { changedFiles, usersFiles } from './files-left.ts'
import type { CheckModel } from './model.ts'
import type { Comparison } from './steady-prompt.ts'
import { type Sent, type Session, type Talk, checkTurns, isEnding, takeTurn } from './turns.ts'
import { checkUnload } from './unload.ts'
import type { UsersMachine } from './users-machine.ts'

/** One host's part of `check`, once the plugin is installed. */
export interface Trial {
  host: Host
  project: Project
  machine: UsersMachine
  model: CheckModel
  /** Starts the host with the plugin, and the witness. */
  boot(): Promise<Throwaway>
}

/** What the first start leaves for the later ones to look at. */
export interface Day {
  findings: Finding[]
  sessions: Session[]
  comparisons: Comparison[]
  /** The last new session's turn, to compare with the first after a restart. */
  last?: Sent | undefined
  testimony: Testimony
  /** What the declared calls wrote, as they were asked to. */
  asked: string[]
}

export function talkWith(runtime: Throwaway, model: CheckModel, { startTimeoutMs }: Settings): Talk {
  return { runtime, model, timeoutMs: startTimeoutMs }
}

/** Turns a crash, or an error of the host's, into a finding. */
export async function unlessCrashed(runtime: Throwaway, findings: Finding[], work: () => Promise<void>): Promise<void> {
  try {
    await work()
  } catch (error) {
    if (codeOf(error) === 'INTERRUPTED') throw error
    const hasCrashed = isEnding(runtime)
    if (hasCrashed) await interruptible(within(STOP_TIMEOUT_MS, runtime.exited))
    const fault = hasCrashed
      ? crashError(runtime.host, runtime.output(), 'crashed')
      : error instanceof DevError
        ? error
        : failed(
            'SESSION_FAILED',
            messageOf(error),
            'Start a session under "dsh-dev dev" to see where that comes from.',
          )
    findings.push(fromError('Running', fault))
  }
}

/** Uses the running host as a user would on the first day. */
export async function liveDay(trial: Trial, runtime: Throwaway): Promise<Day> {
  const {
    project: { plugin, settings },
    model,
    machine,
  } = trial
  const { probe, workspace } = runtime
  const talk = talkWith(runtime, model, settings)
  const day: Day = { findings: [], sessions: [], comparisons: [], asked: [], testimony: await probe.testimony() }
  const { findings } = day
  const passUnless = (
    name: string,
    detail: string,
    fault: DevError | undefined,
    status: 'warn' | 'fail' = 'fail',
  ): void => {
    findings.push(fault ? fromError(name, fault, status) : { name, status: 'ok', detail })
  }
  const turnIn = (id: string): Promise<Sent | undefined> =>
    takeTurn(talk, id).catch((error: unknown) =>
      isEnding(runtime) ? Promise.reject(error) : void findings.push(fromError('Later turns', error)),
    )

  await unlessCrashed(runtime, findings, async () => {
    const faults = await runtime.health()
    passUnless(
      'Start',
      'every row is active',
      faults.find(({ code }) => code === 'NOT_ACTIVE'),
    )
    passUnless(
      'Config',
      'fits its schema',
      faults.find(({ code }) => code !== 'NOT_ACTIVE'),
    )
    const loggedAtStart = runtime.logs.length

    const turns = await checkTurns(talk)
    findings.push(...turns.findings)
    day.sessions = turns.sessions
    day.comparisons = turns.sessions.map(({ sent }) => ({ between: 'steps', turns: sent }))
    const [main] = turns.sessions
    const inNewSession = async (): Promise<Sent | undefined> =>
      turnIn(await probe.openSession({ cwd: workspace, preset: main?.preset }))
    if (main) {
      findings.push(...checkPromptSize(main.sent[0]?.requests[0], settings))
      await probe.shiftClock()
      const second = await turnIn(main.id)
      day.last = second && (await inNewSession())
      for (const [between, turn] of [
        ['turns', second],
        ['sessions', day.last],
      ] as const)
        if (turn) day.comparisons.push({ between, turns: [...main.sent, turn] })
      // So that what the calls put in a session is there when it is opened again.
      await probe.openSession({ cwd: workspace, preset: main.preset, resume: main.id })
    }

    const before = usersFiles(machine)
    findings.push(...(await runDeclaredCalls(runtime, settings)).map(({ finding }) => finding))
    day.asked = changedFiles(before, usersFiles(machine)).filter((path) => path.startsWith('workspace/'))
    if (plugin.manifest.dsh?.client)
      findings.push(...(await (await import('./page/pages.ts')).checkPages(talk, plugin, 'en', Boolean(main))))
    if (day.last && (settings.calls.length > 0 || plugin.manifest.dsh?.client)) day.last = await inNewSession()

    // The scripted model has no good answer to a plugin's own questions.
    const isExcused =
      !swallowedError(runtime.logs.slice(0, loggedAtStart)) && model.requests.some(({ tools }) => !tools?.length)
    passUnless('Host log', 'has no error', swallowedError(runtime.logs), isExcused ? 'warn' : 'fail')
    day.testimony = await probe.testimony()
    findings.push(...(await checkUnload(runtime, plugin, settings.startTimeoutMs)))
  })
  return day
}

function checkPromptSize(request: ChatRequest | undefined, { model }: Settings): Finding[] {
  return overflow(estimateTokens(JSON.stringify([request?.messages, request?.tools])), model.contextWindow, 'default')
}
