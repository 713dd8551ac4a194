import type { Package } from '../../../project/plugin.ts'
import { placeOfText } from '../../../report/location.ts'
import type { Place } from '../../../report/place.ts'
import type { Dependency } from '../../../rules/package/evidence.ts'

/** What users would install with the plugin. */
export function dependenciesOf(plugin: Package): Dependency[] {
  const { dependencies, optionalDependencies, peerDependencies } = plugin.manifest
  const listed = (table: Record<string, string> = {}, isPeer: boolean): Dependency[] =>
    Object.entries(table).map(([name, spec]) => ({ name, spec, isPeer, place: placeInManifest(plugin, name) }))
  return [...listed({ ...optionalDependencies, ...dependencies }, false), ...listed(peerDependencies, true)]
}

export function placeInManifest({ dir }: Package, key: string): Place {
  return placeOfText(dir, ['package.json'], `"${key}"`)
}
