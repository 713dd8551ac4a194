import { join } from 'node:path'
import { defaultVersion, lockedVersions } from '../host/acquire/locks.ts'
import { allowedVersions } from '../host/adapter/peers.ts'
import { type HostChoice, usersOwnDsh } from '../host/host.ts'
import { hostOfReleasedTapes } from '../model/tape/folder.ts'
import { progress } from '../report/terminal.ts'
import { failed, unlessBroken } from '../util/errors.ts'
import { BASELINE_FILE, hostKeptBy, readBaseline } from '../view/baseline.ts'
import semver from '../vendor/semver.ts'
import { readManifest } from './plugin.ts'
import type { Project } from './project.ts'
import type { Settings } from './settings.ts'

/** Data that an earlier run left on one host. */
export interface Stay {
  version: string
  /** Whose host that is, as in "the host of this home". */
  of: string
}

/** A project; or, where the plugin may be broken, its folder and settings alone. */
export type HostContext = Pick<Project, 'dir' | 'settings'> & Partial<Pick<Project, 'plugin' | 'local'>>

/** The host that was named, else the user's own `dsh`, else the version that suits the home and the plugin. */
export function chooseHost(project: HostContext, home?: Stay): HostChoice {
  const { settings, plugin, dir } = project
  const { version, bin } = settings.host
  if (version ?? bin) return settings.host
  const own = usersOwnDsh()
  if (own) return { bin: own }
  const chosen = home ?? ofMatrix(settings) ?? ofReleasedFiles(plugin?.dir ?? dir) ?? ofPeers(project)
  if (chosen && chosen.version !== defaultVersion()) sayOnce(`Using DSH ${chosen.version}: it is ${chosen.of}.`)
  return { version: chosen?.version ?? defaultVersion() }
}

/** What `--all-hosts` runs over: the plugin's own list, else every locked host that its ranges allow. */
export function hostMatrix(project: HostContext): string[] {
  const versions = project.settings.hosts ?? allowedByPeers(project)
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

function ofPeers(project: HostContext): Stay | undefined {
  const [version] = allowedByPeers(project)
  return version ? { version, of: "the newest locked host that the plugin's peer ranges allow" } : undefined
}

function allowedByPeers({ dir, local }: HostContext): string[] {
  const manifests = local?.map(({ manifest }) => manifest) ?? [unlessBroken(() => readManifest(dir)) ?? {}]
  return manifests.map(allowedVersions).reduce((common, versions) => common.filter((one) => versions.includes(one)))
}

const said = new Set<string>()

function sayOnce(line: string): void {
  if (!said.has(line)) progress(line)
  said.add(line)
}
