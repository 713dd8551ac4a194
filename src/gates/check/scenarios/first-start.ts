import type { Observation } from '../../../host/protocol/observation.ts'
import type { Settings } from '../../../project/settings.ts'
import type { PromptComparisons, TurnRecord } from '../../../rules/evidence.ts'
import { estimateTokens } from '../../../view/size.ts'
import { runDeclaredCalls } from '../../declared-calls.ts'
import { gapsOf } from '../../health.ts'
import { type CheckedHost, type Gathered, type Installation, errorsAt, healthAt, onNewHost } from '../checked-host.ts'
import { filesOf, trackFiles } from './files.ts'
import { gatherPage } from './page/gather.ts'
import { type Session, gotReply, takeTurn, turnInEachPreset, turnInNewSession } from './turns.ts'
import { unloadAndLoad } from './unload.ts'

/** What the first start leaves for the later ones to go on from. */
export interface FirstStart {
  gathered: Gathered
  /** It did not crash, and was not stopped by an error. */
  isComplete: boolean
  sessions: Session[]
  promptSets: PromptComparisons['sets']
  /** The last turn in a new session, to compare with the first after a restart. */
  lastTurn?: TurnRecord | undefined
  tools: string[]
  observations: Observation[]
}

/** Uses a host as a user would after the install: turns, tools and pages. Then switches the plugin off and on. */
export async function useAtFirstStart(installation: Installation, nextHosts: DisposableStack): Promise<FirstStart> {
  const {
    project: { plugin, settings },
    machine,
  } = installation
  const start: FirstStart = {
    gathered: { steps: [] },
    isComplete: false,
    sessions: [],
    promptSets: [],
    tools: [],
    observations: [],
  }
  const changedFiles = trackFiles(machine)
  let askedFiles: string[] = []
  start.gathered = await onNewHost('Start', installation, async (host, add) => {
    const { runtime } = host
    nextHosts.use(runtime.prepareRestart())
    add(await healthAt('start', host))
    start.tools = await host.toolNames()
    const { sessions, ...ofPresets } = await turnInEachPreset(host)
    const [main] = sessions
    start.sessions = sessions
    start.promptSets = sessions.map(({ first }) => ({ between: 'steps', turns: [first] }))
    add({ ...ofPresets, promptSizes: main && promptSizes(host, settings) })
    if (main) add({ turns: await takeLaterTurns(host, main, start) })

    const changedByCalls = trackFiles(machine)
    if (installation.reachesTools) add(await runDeclaredCalls(runtime, settings))
    askedFiles = changedByCalls().filter((path) => path.startsWith('workspace/'))
    add((await gatherPage(host, plugin, { locale: 'en', canTakeTurn: Boolean(main) })).gathered)
    // Those may have changed the prompt, and that would not be the restart's doing.
    if (main && start.lastTurn && (settings.calls.length > 0 || plugin.manifest.dsh?.client)) {
      const turn = await turnInNewSession(host, main.preset)
      start.lastTurn = gotReply(turn) ? turn : undefined
      add({ turns: [turn] })
    }

    // A hook on sessions is put in place only when the first one opens.
    add({ loggedErrors: await errorsAt('start', host), gaps: gapsOf(await runtime.probe.missingHooks()) })
    start.observations = [...host.observations]
    add(await unloadAndLoad(host, plugin))
    start.isComplete = true
  })
  if (start.isComplete) {
    const unasked = changedFiles().filter((path) => !askedFiles.includes(path))
    start.gathered.files = filesOf(installation, unasked, start.observations)
  }
  return start
}

/** A second turn in a session, and one in a new session, with the clock at another minute. */
async function takeLaterTurns(host: CheckedHost, main: Session, start: FirstStart): Promise<TurnRecord[]> {
  const { probe, workspace } = host.runtime
  await probe.shiftClock()
  const second = await takeTurn(host, main)
  if (!gotReply(second)) return [second]
  start.promptSets.push({ between: 'turns', turns: [main.first, second] })
  const inNewSession = await turnInNewSession(host, main.preset)
  if (gotReply(inNewSession)) {
    start.promptSets.push({ between: 'sessions', turns: [main.first, inNewSession] })
    start.lastTurn = inNewSession
  }
  // So that what the declared calls put in a session is there when it is opened again.
  await probe.openSession({ cwd: workspace, preset: main.preset, resume: main.id })
  return [second, inNewSession]
}

function promptSizes({ model }: CheckedHost, settings: Settings): Gathered['promptSizes'] {
  const request = model.requests.find(({ tools }) => tools?.length) ?? model.requests[0]
  const tokens = estimateTokens(JSON.stringify([request?.messages, request?.tools]))
  return [{ preset: 'default', tokens, window: settings.model.contextWindow }]
}
