import semver from 'semver'
import type { Host } from './host.ts'
import type { PublishedPackage } from './registry.ts'
import { hostPackageVersion } from './survey.ts'

export function isHostPackage(name: string): boolean {
  return name.startsWith('@deepseek-ai/')
}

/** One phrase for each peer range on a DSH package that this host does not meet. */
export function peerMisses(manifest: Omit<PublishedPackage, 'version'>, host: Host): string[] {
  return Object.entries(manifest.peerDependencies ?? {}).flatMap(([name, range]) => {
    if (!isHostPackage(name)) return []
    const version = hostPackageVersion(host, name)
    if (!version) {
      return manifest.peerDependenciesMeta?.[name]?.optional ? [] : [`${name} ${range} (the host has none)`]
    }
    return semver.satisfies(version, range, { includePrerelease: true })
      ? []
      : [`${name} ${range} (the host has ${version})`]
  })
}
