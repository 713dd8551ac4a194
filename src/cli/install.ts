import { install } from '../install/install.ts'
import { provideStartCommand } from '../install/start-command.ts'
import { findPluginDir, readPlugin } from '../plugin/plugin.ts'
import { homePath } from '../profile/home.ts'
import { resolveSettings } from '../support/settings.ts'
import { type OutputFlags, printResult } from './output.ts'

interface Flags extends OutputFlags {
  plugin?: string
  dshHome?: string
  hostVersion?: string
  dryRun?: boolean
  adoptExisting?: boolean
}

export default async function (flags: Flags): Promise<void> {
  const plugin = readPlugin(findPluginDir(flags.plugin, 'example'))
  const settings = resolveSettings(plugin.dir, flags)
  const home = homePath(flags.dshHome)
  const { dryRun, adoptExisting } = flags
  const { host, layout, changes, notes, backup } = await install({ home, plugin, settings, dryRun, adoptExisting })
  const changed = changes.length > 0
  const result = { ok: true, home, plugin: plugin.name, hostVersion: host.version, changed }

  if (dryRun) {
    const { previewChanges } = await import('../install/preview.ts')
    const diff = previewChanges(changes, layout)
    printResult(flags, { ...result, notes, diff }, [diff || 'Nothing would change.', ...notes])
    return
  }
  const start = await provideStartCommand(host, home, settings.port)
  notes.push(...start.notes)
  printResult(flags, { ...result, notes, backup, start: start.command }, [
    ...notes,
    `${changed ? 'Linked' : 'Already linked:'} ${plugin.name} in ${home}, on DSH ${host.version}.`,
    backup && `Your files as they were: ${backup}`,
    `Start it with: ${start.command}`,
  ])
}
