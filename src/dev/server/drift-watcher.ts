import { join } from 'node:path'
import { type Row, patchedRowIds } from '../../host/rows.ts'
import type { Bundle } from '../../home/description.ts'
import { FIRST_PARTY, SKILL_FILES } from '../../host/inside/observer/sources.ts'
import { readPlugin } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import { packagePath } from '../../util/paths.ts'
import { BASELINE_FILE } from '../../view/baseline.ts'

/** The live drift watcher, unless it is itself the plugin under development. */
export function watcherBundles({ local }: Project): Bundle[] {
  const watcher = readPlugin(packagePath('plugins/surface-watch'))
  return local.some(({ name }) => name === watcher.name) ? [] : [watcher]
}

/** It compares with the gate's baseline. With none, it keeps one in the home, and reports each change once. */
export function watcherRow({ plugin, settings }: Project, bundles: Bundle[], root: string): Row {
  // The gate boots without companions or the user's skills, so what they add, or change in the host, is no drift.
  const companions = bundles.filter(({ name }) => name !== plugin.name)
  const changesHost = companions.some(({ patch }) => patchedRowIds(patch).length > 0)
  const ignoreSources = [
    SKILL_FILES,
    ...companions.map(({ name }) => `plugin ${name}`),
    ...(changesHost ? [FIRST_PARTY] : []),
  ]
  const baseline = { baselinePath: join(plugin.dir, BASELINE_FILE), ownBaselinePath: join(root, 'surface.json') }
  const { ignoreTools } = settings
  return { id: 'surface-watch', config: { ...baseline, ignoreTools, ignoreSources, pluginDir: plugin.dir } }
}
