import { readCompat } from '../../gates/compat/compat.ts'
import { outlineOfChoice } from '../../host/api/outline.ts'
import { resolveProject, subjectsOf } from '../../project/project.ts'
import { fromError, settled } from '../../report/finding.ts'
import type { Suite } from '../../report/junit.ts'
import { type HostFlags, hostChoices, sharedGateResult } from '../each-host.ts'
import { type GateFlags, gateEach } from '../findings.ts'

export default function (flags: GateFlags & HostFlags & { plugin?: string[] }): Promise<void> {
  return gateEach(flags, subjectsOf(flags.plugin, 'none'), async (plugins) => {
    const project = resolveProject({ plugin: plugins })
    const { waive } = project.settings
    const compat = await readCompat(project)
    const hosts: Suite[] = []
    for (const choice of hostChoices(project, flags)) {
      try {
        const outline = await outlineOfChoice(choice)
        hosts.push({ name: outline.version, findings: settled(compat.on(outline), waive) })
      } catch (error) {
        hosts.push({ name: choice.version ?? '', findings: [fromError('Host', error)] })
      }
    }
    return sharedGateResult(settled(compat.promises(hosts.map(({ name }) => name)), waive), hosts)
  })
}
