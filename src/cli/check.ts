import { checkOnHost } from '../check/check.ts'
import { packSubject } from '../check/subject.ts'
import { subjectsOf } from '../project/project.ts'
import { resolveSettings } from '../project/settings.ts'
import { findingsText, hostTable } from '../report/findings-text.ts'
import type { Suite } from '../report/junit.ts'
import { progress } from '../report/terminal.ts'
import { tempFolder } from '../util/files.ts'
import { type HostFlags, hostChoices, onEachHost } from './each-host.ts'
import { type GateFlags, gateEach } from './findings.ts'

export default function (flags: GateFlags & HostFlags & { plugin?: string[] }): Promise<void> {
  return gateEach(flags, subjectsOf(flags.plugin, 'any package'), async (plugins) => {
    // A broken dsh-dev.yml is bad input, not a finding.
    resolveSettings(plugins[0])
    using scratch = tempFolder()
    const { subject, findings } = await packSubject(plugins, scratch.path)
    const hosts = subject
      ? await onEachHost(hostChoices(subject.project, flags), async (host) => {
          progress(`Checking on DSH ${host.version}`)
          return { findings: await checkOnHost(subject, host) }
        })
      : []
    const suites: Suite[] = [{ name: 'package', findings }, ...hosts]
    const text = hosts.length > 1 ? hostTable(findings, hosts) : findingsText(suites.flatMap((suite) => suite.findings))
    return { suites, text, data: { findings, hosts: hosts.map(({ name, findings }) => ({ version: name, findings })) } }
  })
}
