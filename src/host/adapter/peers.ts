import { failed } from '../../util/errors.ts'
import { HOST_PACKAGE, HOST_SCOPE, lockedPackages, lockedVersions } from '../acquire/locks.ts'
import type { PublishedPackage } from '../acquire/registry.ts'
import semver from '../../vendor/semver.ts'
import { type SurveyedHost, hostPackages } from './survey.ts'

/** What a plugin's manifest asks of its host. */
export type Requirements = Omit<PublishedPackage, 'version'>

export function isHostPackage(name: string): boolean {
  return name.startsWith(HOST_SCOPE)
}

/** One phrase for each range on DSH or one of its packages that a host with `packages` does not meet. */
export function peerMisses(manifest: Requirements, packages: Record<string, string>): string[] {
  const { peerDependencies = {}, peerDependenciesMeta = {}, engines } = manifest
  const miss = (label: string, range: string, version: string): string[] =>
    semver.satisfies(version, range, { includePrerelease: true }) ? [] : [`${label} ${range} (the host has ${version})`]
  const hostVersion = packages[HOST_PACKAGE] ?? ''
  return [
    ...(engines?.dsh ? miss('engines.dsh', engines.dsh, hostVersion) : []),
    ...Object.entries(peerDependencies).flatMap(([name, range]) => {
      if (!isHostPackage(name)) return []
      if (packages[name]) return miss(name, range, packages[name])
      if (!peerDependenciesMeta[name]?.optional) return [`${name} ${range} (the host has none)`]
      // Newer hosts hold every range on a dsh package against their own version, and skip a bundle that misses.
      return name.startsWith(`${HOST_PACKAGE}-`) ? miss(name, range, hostVersion) : []
    }),
  ]
}

/** The locked hosts that a plugin's ranges allow, newest first. */
export function allowedVersions(manifest: Requirements): string[] {
  return lockedVersions().filter((version) => peerMisses(manifest, lockedPackages(version)).length === 0)
}

export function refuseMissedPeers(manifest: Requirements & { name: string }, host: SurveyedHost): void {
  const [first, ...more] = peerMisses(manifest, hostPackages(host))
  if (!first) return
  const others = more.length > 0 ? `, and ${more.length} more` : ''
  throw failed(
    'PEER_MISSED',
    `DSH ${host.version} misses a peer range of ${manifest.name}: ${first}${others}.`,
    'Use a host in that range, or widen the range if the plugin works on this one.',
  )
}
