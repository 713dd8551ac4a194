import { join } from 'node:path'
import { defaultVersion, lockedVersions } from '../host/acquire/locks.ts'
import { allowedVersions } from '../host/adapter/peers.ts'
import { type HostChoice, usersOwnDsh } from '../host/host.ts'
import { readRootTapes } from '../model/tape/folder.ts'
import { progress } from '../report/terminal.ts'
import { failed, unlessBroken } from '../util/errors.ts'
import { BASELINE_FILE, hostKeptBy, readBaseline } from '../view/baseline.ts'
import semver from '../vendor/semver.ts'
import { readManifest } from './plugin.ts'
import type { Project } from './project.ts'
import type { Settings } from './settings.ts'

/** A host that something calls for, when the user has named none. */
export interface PreferredHost {
  version: string
  /** Completes "Using DSH 0.2.1: it is ...". */
  reason: string
}

/** A project; or, where the plugin may be broken, its folder and settings alone. */
export type HostContext = Pick<Project, 'dir' | 'settings'> & Partial<Pick<Project, 'plugin' | 'local'>>

/** The host that was named, else the user's own `dsh`, else the version that suits the home and the plugin. */
export function chooseHost(project: HostContext, home?: PreferredHost): HostChoice {
  const { settings, plugin, dir } = project
  const { version, bin } = settings.host
  if (version ?? bin) return settings.host
  const own = usersOwnDsh()
  if (own) return { bin: own, replaceable: { allowed: allowedByPeers(project) } }
  const chosen =
    home ?? newestInMatrix(settings) ?? keptByStoredFiles(plugin?.dir ?? dir) ?? newestAllowedByPeers(project)
  if (chosen && chosen.version !== defaultVersion()) sayOnce(`Using DSH ${chosen.version}: it is ${chosen.reason}.`)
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

function newestInMatrix({ hosts = [] }: Settings): PreferredHost | undefined {
  // A tag such as `latest` is listed to warn of coming releases, so a fixed version is preferred.
  const version = semver.rsort(hosts.filter((name) => semver.valid(name)))[0] ?? hosts[0]
  return version ? { version, reason: 'the newest of the hosts in dsh-dev.yml' } : undefined
}

function keptByStoredFiles(pluginDir: string): PreferredHost | undefined {
  const baseline = unlessBroken(() => readBaseline(join(pluginDir, BASELINE_FILE)))
  const version = unlessBroken(() => readRootTapes(pluginDir)?.host) ?? (baseline && hostKeptBy(baseline))
  const reason = `the host of this plugin's baseline or tapes (to move on, set hostVersion in dsh-dev.yml)`
  return version ? { version, reason } : undefined
}

function newestAllowedByPeers(project: HostContext): PreferredHost | undefined {
  const [version] = allowedByPeers(project)
  return version ? { version, reason: "the newest locked host that the plugin's peer ranges allow" } : undefined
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
