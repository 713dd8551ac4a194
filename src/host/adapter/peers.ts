import { createRequire } from 'node:module'
import { join } from 'node:path'
import { failed, messageOf } from '../../util/errors.ts'
import { HOST_PACKAGE, HOST_SCOPE, lockedPackages, lockedVersions } from '../acquire/locks.ts'
import type { PublishedPackage } from '../acquire/registry.ts'
import semver from '../../vendor/semver.ts'
import { type SurveyedHost, hostModules, hostPackages } from './survey.ts'

/** What a plugin's manifest asks of its host. */
export type Requirements = Omit<PublishedPackage, 'version'>

export function isHostPackage(name: string): boolean {
  return name.startsWith(HOST_SCOPE)
}

/** `engines.dsh`, if it is text. */
export function engineRange({ engines }: Requirements): string | undefined {
  const range = (engines as { dsh?: unknown } | null | undefined)?.dsh
  return typeof range === 'string' ? range : undefined
}

/**
 * One phrase for each range on DSH or one of its packages that a host with `packages` does not meet. It serves for a
 * host that is not here yet, and for one that has no rule of its own.
 */
export function peerMisses(manifest: Requirements, packages: Record<string, string>): string[] {
  const { peerDependencies = {}, peerDependenciesMeta = {} } = manifest
  const miss = (label: string, range: string, version: string): string[] =>
    semver.satisfies(version, range, { includePrerelease: true }) ? [] : [missText(label, range, version)]
  const hostVersion = packages[HOST_PACKAGE] ?? ''
  const engine = engineRange(manifest)
  if (engine) return miss('engines.dsh', engine, hostVersion)
  return Object.entries(peerDependencies).flatMap(([name, range]) => {
    if (!isHostPackage(name)) return []
    if (packages[name]) return miss(name, range, packages[name])
    if (!peerDependenciesMeta[name]?.optional) return [`${name} ${range} (the host has none)`]
    // Newer hosts hold every range on a dsh package against their own version, and skip a bundle that misses.
    return name.startsWith(`${HOST_PACKAGE}-`) ? miss(name, range, hostVersion) : []
  })
}

function missText(label: string, range: string, version: string): string {
  return `${label} ${range} (${semver.validRange(range) ? `the host has ${version}` : 'which is not a range'})`
}

/** As DSH's function of this name: the ranges that it does not meet, if there are any. */
interface HostsRule {
  evaluatePluginCompatibility?(manifest: object): { requirements?: object; peers?: object } | undefined
}

/** The same phrases, for the ranges that would make this host refuse the plugin. It is asked, if it has a rule. */
export function missesOn(host: SurveyedHost, manifest: Requirements): string[] {
  const { engines, peerDependencies = {} } = manifest
  // The host's code takes 0.2 s to load.
  if (engines === undefined && !Object.keys(peerDependencies).some(isHostPackage)) return []
  const rule: HostsRule = createRequire(join(hostModules(host), 'any.js'))(`${HOST_PACKAGE}-app-boot`)
  if (!rule.evaluatePluginCompatibility) return peerMisses(manifest, hostPackages(host))
  try {
    const asWritten = JSON.parse(JSON.stringify({ name: 'plugin', version: '0.0.0', ...manifest }))
    const refusal = rule.evaluatePluginCompatibility(asWritten)
    const unmet = Object.entries(refusal?.requirements ?? refusal?.peers ?? {})
    return unmet.map(([label, range]) => missText(label, range, host.version))
  } catch (error) {
    // It refuses a manifest that it cannot read.
    return [messageOf(error)]
  }
}

/** The locked hosts that a plugin's ranges allow, newest first. */
export function allowedVersions(manifest: Requirements): string[] {
  return lockedVersions().filter((version) => peerMisses(manifest, lockedPackages(version)).length === 0)
}

export function refuseMissedPeers(manifest: Requirements & { name: string }, host: SurveyedHost): void {
  const [first, ...more] = missesOn(host, manifest)
  if (!first) return
  const others = more.length > 0 ? `, and ${more.length} more` : ''
  throw failed(
    'PEER_MISSED',
    `DSH ${host.version} misses a peer range of ${manifest.name}: ${first}${others}.`,
    'Use a host in that range, or widen the range if the plugin works on this one.',
  )
}
