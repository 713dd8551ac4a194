import { join } from 'node:path'
import semver from 'semver'
import { defaultVersion, lockedVersions } from '../dsh/acquire/locks.ts'
import { type Requirements, allowedVersions } from '../dsh/adapter/peers.ts'
import { usersOwnDsh } from '../dsh/host.ts'
import { hostOfReleasedTapes } from '../model/tape/folder.ts'
import { readManifest } from '../plugin/plugin.ts'
import { failed, unlessBroken } from '../support/errors.ts'
import type { HostChoice, Settings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'
import { BASELINE_FILE, hostKeptBy, readBaseline } from '../view/baseline.ts'

/** Data that an earlier run left on one host. */
export interface Stay {
  version: string
  /** Whose host that is, as in "the host of this home". */
  of: string
}

/** The host that was named, else the user's own `dsh`, else the version that suits the home and the plugin. */
export function chooseHost(pluginDir: string, settings: Settings, home?: Stay): HostChoice {
  const { version, bin } = settings.host
  if (version ?? bin) return settings.host
  const own = usersOwnDsh()
  if (own) return { bin: own }
  const chosen = home ?? ofMatrix(settings) ?? ofReleasedFiles(pluginDir) ?? ofPeers(pluginDir)
  if (chosen && chosen.version !== defaultVersion()) sayOnce(`Using DSH ${chosen.version}: it is ${chosen.of}.`)
  return { version: chosen?.version ?? defaultVersion() }
}

/** What `--all-hosts` runs over: the plugin's own list, else every locked host that its ranges allow. */
export function hostMatrix(pluginDir: string, settings: Settings): string[] {
  const versions = settings.hosts ?? allowedVersions(requirementsOf(pluginDir))
  if (versions.length > 0) return versions
  throw failed(
    'PEER_MISSED',
    `The plugin's peer ranges allow none of the locked hosts: ${lockedVersions().join(', ')}.`,
    'Widen them, or list its hosts under "hosts" in dsh-dev.yml.',
  )
}

function ofMatrix({ hosts = [] }: Settings): Stay | undefined {
  // A tag, such as latest, is there to warn of what is coming, and is no host for every day.
  const version = semver.rsort(hosts.filter((name) => semver.valid(name)))[0] ?? hosts[0]
  return version ? { version, of: 'the newest of the hosts in dsh-dev.yml' } : undefined
}

function ofReleasedFiles(pluginDir: string): Stay | undefined {
  const baseline = unlessBroken(() => readBaseline(join(pluginDir, BASELINE_FILE)))
  const version = unlessBroken(() => hostOfReleasedTapes(pluginDir)) ?? (baseline && hostKeptBy(baseline))
  const of = `the host of this plugin's baseline or tapes (to move on, set hostVersion in dsh-dev.yml)`
  return version ? { version, of } : undefined
}

function ofPeers(pluginDir: string): Stay | undefined {
  const [version] = allowedVersions(requirementsOf(pluginDir))
  return version ? { version, of: "the newest locked host that the plugin's peer ranges allow" } : undefined
}

function requirementsOf(pluginDir: string): Requirements {
  return unlessBroken(() => readManifest(pluginDir)) ?? {}
}

const said = new Set<string>()

function sayOnce(line: string): void {
  if (!said.has(line)) progress(line)
  said.add(line)
}
