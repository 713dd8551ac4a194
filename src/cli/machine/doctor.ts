import { homeFindings } from '../../doctor/home.ts'
import { hostFindings } from '../../doctor/host.ts'
import { machineFindings } from '../../doctor/machine.ts'
import { modelFindings } from '../../doctor/model.ts'
import { homeLayout } from '../../home/layout.ts'
import { homePath } from '../../home/plan/ownership.ts'
import { locate } from '../../project/locate.ts'
import { resolveSettings } from '../../project/settings.ts'
import type { Finding } from '../../report/finding.ts'
import { progress } from '../../report/terminal.ts'
import { waitingHosts } from '../../runtime/pool/pool.ts'
import { printFindings } from '../findings.ts'
import type { OutputFlags } from '../output.ts'

export default async function (
  flags: OutputFlags & { plugin?: string[]; dshHome?: string; hostVersion?: string },
): Promise<void> {
  const [pluginDir] = locate(flags.plugin, 'example')
  const settings = resolveSettings(pluginDir, flags)
  const layout = homeLayout(homePath(flags.dshHome))
  progress(`Examining this machine, ${layout.home} and the model server`)
  const onHost = hostFindings(settings, layout, pluginDir)
  const [machine, { host, findings }, model] = await Promise.all([
    machineFindings(settings),
    onHost,
    onHost.then((found) => modelFindings(settings.model, layout, found.host)),
  ])
  printFindings(flags, [
    ...machine,
    ...findings,
    ...(await homeFindings(layout, host, pluginDir, settings)),
    ...model,
    warmHosts(),
  ])
}

function warmHosts(): Finding {
  const lines = waitingHosts().map(({ hostVersion, pid }) => `DSH ${hostVersion} (process ${pid})`)
  const detail =
    lines.length > 0
      ? `${lines.join('\n')}\nEach ends by itself when idle. DSH_DEV_WARM=0 turns this off.`
      : 'none is waiting'
  return { name: 'Warm hosts', status: 'ok', detail }
}
