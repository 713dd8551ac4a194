import { type Subject, NOT_REACHED, checkOnHost } from '../check/check.ts'
import { checkDependencies, checkHostPackages } from '../check/manifest.ts'
import { packPlugin } from '../check/pack.ts'
import { findPluginDir, readPlugin } from '../plugin/plugin.ts'
import { configRows } from '../profile/description.ts'
import { tempFolder } from '../support/files.ts'
import type { Suite } from '../support/junit.ts'
import { type Finding, fromError } from '../support/report.ts'
import { type Settings, resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'
import { type HostFlags, hostChoices, onEachHost } from './each-host.ts'
import { type GateFlags, findingsText, finishGate, hostTable } from './findings.ts'

export default async function (flags: GateFlags & HostFlags & { plugin?: string }): Promise<void> {
  const dir = findPluginDir(flags.plugin, 'any package')
  const settings = resolveSettings(dir)
  using scratch = tempFolder()
  const { subject, findings } = await pack(dir, settings, scratch.path)
  const hosts = subject
    ? await onEachHost(hostChoices(dir, settings, flags), async (host) => {
        progress(`Checking on DSH ${host.version}`)
        return { findings: await checkOnHost(subject, host) }
      })
    : []
  const suites: Suite[] = [{ name: 'package', findings }, ...hosts]
  const text = hosts.length > 1 ? hostTable(findings, hosts) : findingsText(suites.flatMap((suite) => suite.findings))
  finishGate(flags, suites, text, { findings, hosts: hosts.map(({ name, findings }) => ({ version: name, findings })) })
}

async function pack(
  dir: string,
  settings: Settings,
  into: string,
): Promise<{ subject?: Subject; findings: Finding[] }> {
  const findings: Finding[] = []
  let name = 'Manifest'
  const pass = (detail: string, next: string): void => {
    findings.push({ name, status: 'ok', detail })
    name = next
  }
  try {
    const plugin = readPlugin(dir)
    configRows([plugin], settings.config)
    pass(`${plugin.name} ${plugin.manifest.version} is a bundle`, 'Dependencies')
    pass(checkDependencies(plugin.manifest), 'DSH packages')
    pass(checkHostPackages(plugin.manifest), 'Pack')
    const packed = await packPlugin(plugin, into)
    pass(`${packed.files.length} files`, '')
    return { subject: { plugin, packed, settings }, findings }
  } catch (error) {
    return { findings: [...findings, fromError(name, error), NOT_REACHED] }
  }
}
