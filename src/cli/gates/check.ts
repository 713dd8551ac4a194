import { NOT_REACHED, checkOnHost } from '../../gates/check/check.ts'
import { checkPeers } from '../../gates/check/manifest.ts'
import { packSubject } from '../../gates/check/subject.ts'
import { readCompat } from '../../gates/compat/compat.ts'
import { hasSources } from '../../gates/compat/sources.ts'
import { outlineOf } from '../../host/api/outline.ts'
import { subjectsOf } from '../../project/project.ts'
import { resolveSettings } from '../../project/settings.ts'
import { fromError, settled } from '../../report/finding.ts'
import { progress } from '../../report/terminal.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { type HostFlags, hostChoices, onEachHost, sharedGateResult } from '../each-host.ts'
import { type GateFlags, type GateResult, gateEach } from '../findings.ts'

export default function (flags: GateFlags & HostFlags & { plugin?: string[] }): Promise<void> {
  return gateEach(flags, subjectsOf(flags.plugin, 'any package'), (plugins) => checkPlugin(plugins, flags))
}

export async function checkPlugin(plugins: [string, ...string[]], flags: HostFlags): Promise<GateResult> {
  // A broken dsh-dev.yml is bad input, not a finding.
  const { waive } = resolveSettings(plugins[0])
  using scratch = tempFolder()
  const { project, subject, findings } = await packSubject(plugins, scratch.path)
  if (!project) return sharedGateResult(settled(findings), [])
  // Without a build, only sources can be read.
  const compat =
    subject || hasSources(project.plugin) || !project.plugin.manifest.scripts?.build
      ? await readCompat(project)
      : undefined
  const hosts = await onEachHost(hostChoices(project, flags), async (host) => {
    progress(`Checking on DSH ${host.version}`)
    const read = [await checkPeers(project.plugin, host), ...(compat?.on(await outlineOf(host)) ?? [])]
    // The host itself says which rows it lacks.
    const unseen = read.filter(({ code }) => !subject || code !== 'ROW_MISSING')
    const lived = subject
      ? await checkOnHost(subject, host).catch((error: unknown) => [fromError('Start', error), NOT_REACHED])
      : []
    return { findings: settled([...unseen, ...lived], waive) }
  })
  const promises = compat?.promises(hosts.map(({ name }) => name)) ?? []
  return sharedGateResult(settled([...findings, ...promises], waive), hosts)
}
