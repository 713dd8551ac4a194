import { join } from 'node:path'
import { FIRST_PARTY } from '../in-host/sources.ts'
import { type Plugin, readPlugin } from '../plugin/plugin.ts'
import { type Row, patchedRowIds } from '../plugin/rows.ts'
import type { Bundle } from '../profile/description.ts'
import { packagePath } from '../support/paths.ts'
import type { Settings } from '../support/settings.ts'
import { BASELINE_FILE } from '../view/baseline.ts'

/** The live drift watcher, unless it is itself the plugin under development. */
export function watcherBundles(plugin: Plugin): Bundle[] {
  const watcher = readPlugin(packagePath('plugins/surface-watch'))
  return watcher.name === plugin.name ? [] : [watcher]
}

/** It compares with the gate's baseline. With none, it keeps one in the home, and reports each change once. */
export function watcherRow(plugin: Plugin, settings: Settings, bundles: Bundle[], root: string): Row {
  // The gate boots without companions, so what they add, or change in the host, is no drift.
  const companions = bundles.filter(({ name }) => name !== plugin.name)
  const changesHost = companions.some(({ patch }) => patchedRowIds(patch).length > 0)
  const ignoreSources = [...companions.map(({ name }) => `plugin ${name}`), ...(changesHost ? [FIRST_PARTY] : [])]
  const baseline = { baselinePath: join(plugin.dir, BASELINE_FILE), ownBaselinePath: join(root, 'surface.json') }
  const { ignoreTools } = settings
  return { id: 'surface-watch', config: { ...baseline, ignoreTools, ignoreSources, pluginDir: plugin.dir } }
}
