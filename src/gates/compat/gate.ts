import { type Outline, outlineOfChoice } from '../../host/api/outline.ts'
import { resolveProject } from '../../project/project.ts'
import { type Gate, type HostFlags, hostChoices } from '../runner.ts'
import { readCompat } from './compat.ts'

/** It needs only the outline of a host, which for a locked one comes with dsh-dev. */
export function compatGate(flags: HostFlags): Gate<Outline> {
  return {
    name: 'compat',
    async open(plugins) {
      const project = resolveProject({ plugin: plugins })
      const compat = await readCompat(project)
      return {
        choices: hostChoices(project, flags),
        waive: project.settings.waive,
        findHost: outlineOfChoice,
        onHost: async (outline) => ({ findings: compat.on(outline) }),
        shared: compat.promises,
      }
    },
  }
}
