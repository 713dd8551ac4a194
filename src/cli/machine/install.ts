import { homePath } from '../../home/plan/ownership.ts'
import { install } from '../../install/install.ts'
import { provideStartCommand } from '../../install/start-command.ts'
import { resolveProject } from '../../project/project.ts'
import { type OutputFlags, printResult } from '../output.ts'

interface Flags extends OutputFlags {
  plugin?: string[]
  dshHome?: string
  hostVersion?: string
  dryRun?: boolean
  adoptExisting?: boolean
}

export default async function (flags: Flags): Promise<void> {
  const project = resolveProject(flags, 'example')
  const plugin = project.plugins.map(({ name }) => name).join(', ')
  const home = homePath(flags.dshHome)
  const { dryRun, adoptExisting } = flags
  const { host, layout, changes, notes, backup } = await install({ home, project, dryRun, adoptExisting })
  const changed = changes.length > 0
  const result = { ok: true, home, plugin, hostVersion: host.version, changed }

  if (dryRun) {
    const { previewChanges } = await import('../../install/preview.ts')
    const diff = previewChanges(changes, layout)
    printResult(flags, { ...result, notes, diff }, [diff || 'Nothing would change.', ...notes])
    return
  }
  const start = await provideStartCommand(host, home, project.settings.port)
  notes.push(...start.notes)
  printResult(flags, { ...result, notes, backup, start: start.command }, [
    ...notes,
    `${changed ? 'Linked' : 'Already linked:'} ${plugin} in ${home}, on DSH ${host.version}.`,
    backup && `Your files as they were: ${backup}`,
    `Start it with: ${start.command}`,
  ])
}
