import { cpSync, lstatSync } from 'node:fs'
import { MODELS_ROW, describeProfile } from '../../../home/description.ts'
import { runStep } from '../../steps.ts'
import { type Gathered, type Installation, errorsAt, healthAt, onNewHost } from '../checked-host.ts'
import { serveCheckModel } from '../model.ts'
import { appendedIn } from '../observed.ts'
import { removePlugins } from '../user-install.ts'
import { type UsersMachine, makeUsersMachine } from '../users-machine.ts'
import type { FirstStart } from './first-start.ts'
import { resumeSessions } from './resume.ts'

/** Call while no host runs on `machine`. The copy has the same workspace, which stored sessions name. */
export function copyMachine(machine: UsersMachine, root: string): UsersMachine {
  const copy = makeUsersMachine(root, machine.workspace)
  cpSync(machine.user, copy.user, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !lstatSync(path).isSocket(),
  })
  return copy
}

/** Removes the packages `names` from a machine, starts it, and goes on with its sessions. */
export async function useAfterRemoval(
  installation: Installation,
  names: string[],
  first: FirstStart,
): Promise<Gathered> {
  const { project, machine } = installation
  const { host } = installation.options
  const removal = await runStep('Remove', () => removePlugins(names, host, machine))
  if (removal.failure) return { steps: [removal] }
  await using model = await serveCheckModel()
  const settings = { ...project.settings, config: {}, model: { ...project.settings.model, baseUrl: model.baseUrl } }
  const overlay = [{ id: MODELS_ROW, config: { providers: describeProfile(settings, []).providers } }]
  const options = { host, settings, bundles: [], overlay }
  return await onNewHost('Remove', { ...installation, model, options }, async (running, add) => {
    add(await healthAt('removal', running))
    add({ loggedErrors: await errorsAt('removal', running) })
    if (first.sessions.length === 0) return
    // A session in the plugin's own preset goes with the plugin.
    const { usable } = await running.runtime.probe.presets()
    const sessions = first.sessions.filter(({ preset }) => usable.includes(preset))
    add({ resumedAfterRemoval: await resumeSessions(running, sessions, appendedIn(first.observations)) })
  })
}
