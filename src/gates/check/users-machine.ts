import { copyFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { TITLE_ROW } from '../../host/adapter/traits.ts'
import { homeLayout } from '../../home/layout.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Settings } from '../../project/settings.ts'
import type { AuditOptions } from '../../host/protocol/audit.ts'
import { sealedEnvironment } from '../../runtime/environment.ts'
import {
  type Folders,
  type Throwaway,
  type ThrowawayOptions,
  bootSealed,
  makeFolders,
} from '../../runtime/throwaway.ts'
import { writeText } from '../../util/files.ts'

/** A machine as a plugin's user has it: DSH in `~/.dsh` with no DSH_HOME, started in a folder that is not the workspace. */
export interface UsersMachine extends Folders {
  user: string
  startedIn: string
}

/** A file where DSH is started, which gives away a program that lists that folder for the model. */
export const STRAY_FILE = 'not-in-the-workspace.md'

const XDG_FOLDERS = {
  XDG_CACHE_HOME: '.cache',
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  XDG_RUNTIME_DIR: '.run',
}

export function makeUsersMachine(root: string, workspace?: string): UsersMachine {
  const folders = makeFolders(root)
  const user = join(root, 'user')
  const startedIn = join(root, 'elsewhere')
  for (const path of [join(user, '.dsh'), join(user, XDG_FOLDERS.XDG_RUNTIME_DIR), startedIn])
    mkdirSync(path, { recursive: true, mode: 0o700 })
  writeText(join(startedIn, STRAY_FILE), '')
  if (!workspace) writeText(join(folders.workspace, 'README.md'), '# A project\n')
  return { ...folders, home: join(user, '.dsh'), workspace: workspace ?? folders.workspace, user, startedIn }
}

/** A plugin that names HOME under `env` gets the real one, and then the host has to be told of its home. */
export function environmentOf({ user, home, tmp }: UsersMachine, { env }: Settings): NodeJS.ProcessEnv {
  const sealed = { ...sealedEnvironment(home, env), TMPDIR: tmp }
  if (env.includes('HOME')) return { ...sealed, DSH_HOME: home }
  // A server that is started with npx should not be downloaded again.
  const npm = { npm_config_userconfig: join(homedir(), '.npmrc'), npm_config_cache: join(homedir(), '.npm') }
  const xdg = Object.entries(XDG_FOLDERS)
    .filter(([name]) => !env.includes(name))
    .map(([name, path]) => [name, join(user, path)])
  return { ...npm, ...sealed, ...Object.fromEntries(xdg), HOME: user, DSH_HOME: undefined, DSH_AGENTS_HOME: undefined }
}

export function bootAsUser(machine: UsersMachine, options: ThrowawayOptions): Promise<Throwaway> {
  const env = environmentOf(machine, options.settings)
  const overlay = [{ id: TITLE_ROW, disabled: true }, ...(options.overlay ?? [])]
  return bootSealed(machine, { ...options, overlay, env, cwd: machine.startedIn, isDefaultHome: !env.DSH_HOME })
}

export function installedDir({ home }: Folders, name: string): string {
  return realpathSync(join(homeLayout(home).modules, name))
}

/** Puts the checkout's source maps beside the installed code, so that stacks lead to the source. */
export function copySourceMaps(machine: Folders, plugin: Plugin, files: string[]): void {
  const dir = installedDir(machine, plugin.name)
  for (const map of files.map((file) => `${file}.map`))
    if (existsSync(join(plugin.dir, map)) && !existsSync(join(dir, map)))
      copyFileSync(join(plugin.dir, map), join(dir, map))
}

export function auditOptions(machine: Folders, plugin: Plugin, bundles: Plugin[]): AuditOptions {
  const { modules } = homeLayout(machine.home)
  const otherBundles = bundles.filter(({ name }) => name !== plugin.name).map(({ name }) => join(modules, name))
  return { dir: installedDir(machine, plugin.name), modules, otherBundles, promptLagMs: promptLagMs() }
}

/**
 * Prompts are put together as if the check began five minutes into the last quarter of an hour. The clock can then go
 * back a little, or run on, within one hour in every time zone: a prompt that changes by the hour costs little.
 */
function promptLagMs(): number {
  const minuteMs = 60_000
  return (Date.now() % (15 * minuteMs)) + 10 * minuteMs
}
