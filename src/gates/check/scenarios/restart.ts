import type { Observation } from '../../../host/protocol/observation.ts'
import type { PromptComparisons } from '../../../rules/evidence.ts'
import { type Gathered, type Installation, errorsAt, healthAt, joined, onNewHost } from '../checked-host.ts'
import { appendedIn } from '../observed.ts'
import { filesOf, filesOfBoth, trackFiles } from './files.ts'
import type { FirstStart } from './first-start.ts'
import { gatherPage, gatherSavedSettings } from './page/gather.ts'
import type { SavedValue } from './page/saved-settings.ts'
import { resumeSessions } from './resume.ts'
import { gotReply, turnInNewSession } from './turns.ts'
import { lostTools, unloadPlugin } from './unload.ts'

/** The same machine after a restart: the sessions go on, the prompt is as it was, and what is saved now stays. */
export async function useAfterRestart(installation: Installation, first: FirstStart): Promise<Gathered> {
  const { project, machine } = installation
  const { plugin } = project
  const { sessions, lastTurn } = first
  const promptSets = [...first.promptSets]
  const changedFiles = trackFiles(machine)
  let written: string[] = []
  let observations: Observation[] = []
  let saved: SavedValue[] | undefined

  const afterRestart = await onNewHost('Restart', installation, async (host, add) => {
    add(await healthAt('restart', host))
    const toolsLostInRestart = await lostTools(host, first.tools)
    add({ toolsLostInRestart, loggedErrors: await errorsAt('restart', host) })
    if (lastTurn) {
      const turn = await turnInNewSession(host, lastTurn.preset)
      if (gotReply(turn)) promptSets.push({ between: 'restarts', turns: [lastTurn, turn] })
      add({ turns: [turn] })
    }
    if (sessions.length > 0)
      add({ resumedAfterRestart: await resumeSessions(host, sessions, appendedIn(first.observations)) })
    // Before a value is typed into a page, which the plugin may well refuse with an error, or take for a path.
    add({ loggedErrors: await errorsAt('restart', host) })
    written = changedFiles()
    observations = [...host.observations]
    const page = await gatherPage(host, plugin, { locale: 'zh', canTakeTurn: sessions.length > 0, saves: true })
    saved = page.saved
    add(page.gathered)
    if (first.gathered.unload?.hasEnded)
      add(await unloadPlugin(host, plugin, saved?.length ? 'saved settings' : 'unload'))
  })
  const left = changedFiles().filter((path) => written.includes(path))
  afterRestart.files =
    first.gathered.files && filesOfBoth(first.gathered.files, filesOf(installation, left, observations))
  if (sessions.length > 0) afterRestart.promptComparisons = { sets: promptSets, timesOfDay: timesOfDay() }
  const values = saved
  if (!values?.length) return values ? { ...afterRestart, savedSettings: [] } : afterRestart

  const afterSave = await onNewHost('Restart', installation, async (host, add) => {
    add(await healthAt('saved settings', host))
    add({ loggedErrors: await errorsAt('saved settings', host) })
    add({ savedSettings: await gatherSavedSettings(host, plugin, values) })
  })
  return joined(afterRestart, afterSave)
}

function timesOfDay(): PromptComparisons['timesOfDay'] {
  const minuteMs = 60_000
  const minutes = Math.ceil(performance.now() / minuteMs) + 1
  const text = (hours: number, mins: number): string => `${hours % 12}:${String(mins).padStart(2, '0')}`
  return Array.from({ length: minutes }, (_, ago) => new Date(Date.now() - ago * minuteMs)).flatMap((time) => [
    text(time.getHours(), time.getMinutes()),
    text(time.getUTCHours(), time.getUTCMinutes()),
  ])
}
