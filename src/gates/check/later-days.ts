import { MODELS_ROW, describeProfile } from '../../home/description.ts'
import { type Finding, examine, fromError } from '../../report/finding.ts'
import type { Throwaway } from '../../runtime/throwaway.ts'
import { type Day, type Trial, talkWith, unlessCrashed } from './day.ts'
import { serveCheckModel } from './model.ts'
import type { Saved } from './page/saved-settings.ts'
import { resumeSessions } from './resume.ts'
import { takeTurn } from './turns.ts'
import { removePlugins } from './user-install.ts'
import { type UsersMachine, bootAsUser } from './users-machine.ts'

/** The same machine after a restart: the sessions go on, the prompt is as it was, and what is saved now stays. */
export async function afterRestart(trial: Trial, day: Day): Promise<Finding[]> {
  const {
    project: { plugin, settings },
    model,
  } = trial
  const findings: Finding[] = []
  let saved: Saved[] = []
  const start = (): Promise<Throwaway | undefined> =>
    trial.boot().catch((error: unknown) => void findings.push(fromError('Restart', error)))
  {
    await using runtime = await start()
    if (!runtime) return findings
    const talk = talkWith(runtime, model, settings)
    const [main] = day.sessions
    await unlessCrashed(runtime, findings, async () => {
      await runtime.health()
      if (main && day.last) {
        const turn = await takeTurn(
          talk,
          await runtime.probe.openSession({ cwd: runtime.workspace, preset: main.preset }),
        )
        day.comparisons.push({ between: 'restarts', turns: [day.last, turn] })
      }
      if (main) findings.push(await examine('Resume', () => resumeSessions(talk, day.sessions, day.testimony, 'with')))
      if (plugin.manifest.dsh?.client) {
        const { checkPages } = await import('./page/pages.ts')
        const inChinese = await checkPages(talk, plugin, 'zh', Boolean(main), (fields) => (saved = fields))
        findings.push(
          ...inChinese.filter(
            ({ status, detail }) => status === 'ok' || !day.findings.some((one) => one.detail === detail),
          ),
        )
      }
    })
  }
  if (saved.length > 0) {
    await using runtime = await start()
    const { checkSavedSettings } = await import('./page/saved-settings.ts')
    if (runtime) findings.push(await examine('Saved settings', () => checkSavedSettings(runtime, plugin, saved)))
  }
  return findings
}

/** A copy of the machine, from which the plugin is removed. */
export async function afterRemoval(
  { host, project: { settings } }: Trial,
  day: Day,
  copy: UsersMachine,
  names: string[],
): Promise<Finding[]> {
  const name = 'Remove'
  try {
    await using model = await serveCheckModel()
    await removePlugins(names, host, copy)
    const bare = { ...settings, config: {}, model: { ...settings.model, baseUrl: model.baseUrl } }
    const overlay = [{ id: MODELS_ROW, config: { providers: describeProfile(bare, []).providers } }]
    await using runtime = await bootAsUser(copy, { host, settings: bare, bundles: [], overlay })
    const resumed =
      day.sessions.length > 0
        ? await resumeSessions(talkWith(runtime, model, settings), day.sessions, day.testimony, 'without')
        : ''
    return [{ name, status: 'ok', detail: `the host starts again${resumed && `, and ${resumed}`}` }]
  } catch (error) {
    return [fromError(name, error)]
  }
}
