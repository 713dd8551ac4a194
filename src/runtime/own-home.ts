import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { FIRST_HOST } from '../host/adapter/traits.ts'
import type { Host } from '../host/host.ts'
import { type Stay, chooseHost } from '../project/host-choice.ts'
import type { Project } from '../project/project.ts'
import { progress } from '../report/terminal.ts'
import { digest, writeText } from '../util/files.ts'
import { statePath } from '../util/paths.ts'
import semver from '../vendor/semver.ts'
import { provenHost } from './contract/proof.ts'
import { type Folders, makeFolders } from './throwaway.ts'

/** The first release wrote no such file. */
const MADE_SINCE = 'made-by-0.2'

/**
 * Where a command keeps one plugin's sessions between runs, and the host for it. Logs upgrade one way, so each host
 * version has a folder of its own, and one from the first release is not left until another host is named.
 */
export async function ownHome(command: 'dev' | 'gateway', project: Project): Promise<Folders & { host: Host }> {
  const pluginDir = project.dir
  const host = await provenHost(chooseHost(project, releasedHome(command, pluginDir)))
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
  const homes = ownHomes(command, pluginDir)
  return (existsSync(homes) ? readdirSync(homes) : []).filter((name) => semver.valid(name) && !name.endsWith('.lock'))
}

function releasedHome(command: 'dev' | 'gateway', pluginDir: string): Stay | undefined {
  const root = join(ownHomes(command, pluginDir), FIRST_HOST)
  const of = `the host of this plugin's ${command} sessions (to move on, set hostVersion in dsh-dev.yml)`
  return existsSync(root) && !existsSync(join(root, MADE_SINCE)) ? { version: FIRST_HOST, of } : undefined
}
