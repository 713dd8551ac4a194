import { copyFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { beforeAnyRow } from '../../host/adapter/early.ts'
import { TITLE_ROW } from '../../host/adapter/traits.ts'
import type { Row } from '../../host/rows.ts'
import { homeLayout } from '../../home/layout.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Settings } from '../../project/settings.ts'
import type { WitnessOptions } from '../../host/protocol/witness.ts'
import { sealedEnvironment } from '../../runtime/environment.ts'
import {
  type Folders,
  type Throwaway,
  type ThrowawayOptions,
  bootSealed,
  makeFolders,
} from '../../runtime/throwaway.ts'
import { writeText } from '../../util/files.ts'
import { packagePath } from '../../util/paths.ts'
import { promptLagMs } from './steady-prompt.ts'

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

/** The row that starts the witness. The checkout's source maps go beside the code, so that stacks lead to the source. */
export function witnessRow(machine: Folders, plugin: Plugin, bundles: Plugin[], files: string[]): Row {
  const dir = installedDir(machine, plugin.name)
  const { modules } = homeLayout(machine.home)
  for (const map of files.map((file) => `${file}.map`))
    if (existsSync(join(plugin.dir, map)) && !existsSync(join(dir, map)))
      copyFileSync(join(plugin.dir, map), join(dir, map))
  const otherBundles = bundles.filter(({ name }) => name !== plugin.name).map(({ name }) => join(modules, name))
  const options: WitnessOptions = { dir, modules, otherBundles, promptLagMs: promptLagMs() }
  const module = packagePath('dist/host/inside/observer/witness.js')
  const disabled = beforeAnyRow(module, `startWitness(ctx, ${JSON.stringify(options)})`, 'disabled')
  return { insert: [{ id: 'dsh-dev-witness', name: pathToFileURL(module).href, disabled }] }
}
