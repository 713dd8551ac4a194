import { homeFindings } from '../doctor/home.ts'
import { hostFindings } from '../doctor/host.ts'
import { machineFindings } from '../doctor/machine.ts'
import { modelFindings } from '../doctor/model.ts'
import { homeLayout } from '../home/layout.ts'
import { homePath } from '../home/ownership.ts'
import { locate } from '../project/locate.ts'
import { resolveSettings } from '../project/settings.ts'
import { progress } from '../report/terminal.ts'
import { printFindings } from './findings.ts'
import type { OutputFlags } from './output.ts'

export default async function (
  flags: OutputFlags & { plugin?: string[]; dshHome?: string; hostVersion?: string },
): Promise<void> {
  const [pluginDir] = locate(flags.plugin, 'example')
  const settings = resolveSettings(pluginDir, flags)
  const layout = homeLayout(homePath(flags.dshHome))
  progress(`Examining this machine, ${layout.home} and the model server`)
  const [machine, { host, findings }, model] = await Promise.all([
    machineFindings(settings),
    hostFindings(settings, layout, pluginDir),
    modelFindings(settings.model, layout),
  ])
  printFindings(flags, [...machine, ...findings, ...(await homeFindings(layout, host, pluginDir, settings)), ...model])
}
