import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Plugin, readPlugin } from '../plugin/plugin.ts'
import type { Row } from '../plugin/rows.ts'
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
export function watcherRow(plugin: Plugin, settings: Settings, bundles: Bundle[]): Row {
  const committed = join(plugin.dir, BASELINE_FILE)
  // The gate boots without companions.
  const ignoreSources = bundles.filter(({ name }) => name !== plugin.name).map(({ name }) => `plugin ${name}`)
  const baseline = existsSync(committed) ? { baselinePath: committed } : { rebaselineOnDrift: true }
  const { ignoreTools } = settings
  return { id: 'surface-watch', config: { ...baseline, ignoreTools, ignoreSources, pluginDir: plugin.dir } }
}
