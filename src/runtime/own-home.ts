import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { FIRST_HOST } from '../host/adapter/traits.ts'
import type { Host } from '../host/host.ts'
import { chooseHost } from '../project/host-choice.ts'
import type { Project } from '../project/project.ts'
import { progress } from '../report/terminal.ts'
import { digest, writeText } from '../util/files.ts'
import { statePath } from '../util/paths.ts'
import semver from '../vendor/semver.ts'
import { provenHost } from './contract/proof.ts'
import { type Folders, makeFolders } from './throwaway.ts'

/** Marks a home as made by release 0.2 or later. */
const MADE_SINCE = 'made-by-0.2'

/** One of the homes that a command has made for a plugin. */
interface StoredHome {
  version: string
  /** The command stays on this host until the author names another. */
  keepsHost: boolean
}

/**
 * Where a command keeps one plugin's sessions between runs, and the host for it. Session logs upgrade one way, so each
 * host version has a folder of its own.
 */
export async function ownHome(command: 'dev' | 'gateway', project: Project): Promise<Folders & { host: Host }> {
  const pluginDir = project.dir
  const kept = readHomes(command, pluginDir).find(({ keepsHost }) => keepsHost)
  const reason = `the host of this plugin's ${command} sessions (to move on, set hostVersion in dsh-dev.yml)`
  const host = await provenHost(chooseHost(project, kept && { version: kept.version, reason }), {
    features: command === 'gateway' ? ['gateway'] : [],
  })
  const root = join(ownHomes(command, pluginDir), host.version)
  if (!existsSync(root)) {
    for (const version of versionsWithHome(command, pluginDir))
      progress(
        `DSH ${host.version} gets a new home. The sessions from ${version} stay as they are, in ${join(dirname(root), version)}.`,
      )
    writeText(join(root, MADE_SINCE), '')
  }
  return { ...makeFolders(root), host }
}

function ownHomes(command: 'dev' | 'gateway', pluginDir: string): string {
  return statePath(command, `${basename(pluginDir)}-${digest(pluginDir).slice(0, 8)}`)
}

export function versionsWithHome(command: 'dev' | 'gateway', pluginDir: string): string[] {
  return readHomes(command, pluginDir).map(({ version }) => version)
}

function readHomes(command: 'dev' | 'gateway', pluginDir: string): StoredHome[] {
  const homes = ownHomes(command, pluginDir)
  const names = existsSync(homes) ? readdirSync(homes) : []
  const versions = names.filter((name) => semver.valid(name) && !name.endsWith('.lock'))
  return versions.map((version) => ({
    version,
    // Release 0.1 had one default host. A new default must not take its sessions out of sight.
    keepsHost: version === FIRST_HOST && !existsSync(join(homes, version, MADE_SINCE)),
  }))
}
