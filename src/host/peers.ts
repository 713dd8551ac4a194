import semver from 'semver'
import { failed } from '../support/errors.ts'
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

export function refuseMissedPeers(manifest: Omit<PublishedPackage, 'version'> & { name: string }, host: Host): void {
  const [first, ...more] = peerMisses(manifest, host)
  if (!first) return
  const others = more.length > 0 ? `, and ${more.length} more` : ''
  throw failed(
    'PEER_MISSED',
    `DSH ${host.version} misses a peer range of ${manifest.name}: ${first}${others}.`,
    'Use a host in that range, or widen the range if the plugin works on this one.',
  )
}
