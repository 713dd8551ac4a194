import { badInput } from '../util/errors.ts'
import { configPath, readConfigFile } from './config-file.ts'
import { type Fallback, locate, pluginDirsOf } from './locate.ts'
import { type NeededPackage, needsOf } from './needs.ts'
import { type Plugin, readPlugin } from './plugin.ts'
import { type Flags, type Settings, resolveSettings } from './settings.ts'

export interface ProjectOptions extends Flags {
  /** A plugin's folder, several, or a workspace's root. By default, the one around the current folder. */
  plugin?: string | string[] | undefined
}

/** The plugins under development and their settings, resolved once. */
export interface Project {
  /** The first folder that was named. Homes and stacks are kept by it. */
  readonly dir: string
  /** The first plugin: the one whose baseline and tapes count. */
  readonly plugin: Plugin
  readonly plugins: readonly Plugin[]
  /** Those and the plugins in folders that they need, each after its own needs. All are built and watched. */
  readonly local: readonly Plugin[]
  readonly neededPackages: readonly NeededPackage[]
  readonly settings: Settings
  /** Options that resolve to this same project from any folder. */
  readonly options: ProjectOptions & { plugin: string[] }
}

export function resolveProject(
  { plugin: flag, hostVersion, port, inspect, inspectBrk }: ProjectOptions = {},
  fallback: Fallback = 'none',
): Project {
  const located = locate(flag, fallback)
  const flags = { hostVersion, port, inspect, inspectBrk }
  const [dir] = located
  const plugins = [...new Set(located.flatMap(pluginDirsOf))].map(readPlugin)
  const plugin = plugins[0] as Plugin
  const { local, neededPackages } = withNeeds(plugins)
  const own = resolveSettings(configPath(dir) ? dir : plugin.dir, flags)
  const settings = local.filter((other) => other.dir !== dir).reduce(withSettingsOf, own)
  return Object.freeze({
    dir,
    plugin,
    plugins,
    local,
    neededPackages,
    settings,
    options: { plugin: located, ...flags },
  })
}

function withNeeds(plugins: Plugin[]): Pick<Project, 'local' | 'neededPackages'> {
  const local: Plugin[] = []
  const neededPackages: NeededPackage[] = []
  const dirsByName = new Map<string, string>()
  const visit = (plugin: Plugin): void => {
    const earlier = dirsByName.get(plugin.name)
    if (earlier === plugin.dir) return
    if (earlier)
      throw badInput('SAME_NAME', `${earlier} and ${plugin.dir} are both called ${plugin.name}.`, 'Use one of them.')
    dirsByName.set(plugin.name, plugin.dir)
    const { folders, packages } = needsOf(plugin)
    for (const folder of folders) visit(readPlugin(folder))
    local.push(plugin)
    neededPackages.push(...packages)
  }
  plugins.forEach(visit)
  return { local, neededPackages }
}

/** Takes from another plugin's dsh-dev.yml only the settings that it needs to start. */
function withSettingsOf(settings: Settings, { dir }: Plugin): Settings {
  const { config = {}, env = [], optionalServices = [] } = readConfigFile(dir)
  return {
    ...settings,
    config: mergeConfig(config, settings.config),
    env: [...new Set([...settings.env, ...env])],
    optionalServices: [...new Set([...settings.optionalServices, ...optionalServices])],
  }
}

export function mergeConfig(below: Settings['config'], above: Settings['config']): Settings['config'] {
  return Object.fromEntries(Object.keys({ ...below, ...above }).map((id) => [id, { ...below[id], ...above[id] }]))
}

/**
 * For a gate, which judges one plugin at a time: each plugin's folder, followed by those that were named with it.
 * Members of a workspace are not put together, since users may install one alone.
 */
export function subjectsOf(flag: ProjectOptions['plugin'], fallback: Fallback): [string, ...string[]][] {
  const located = locate(flag, fallback)
  const named = located.filter((dir) => pluginDirsOf(dir)[0] === dir)
  return [...new Set(located.flatMap(pluginDirsOf))].map((dir) => [dir, ...named.filter((other) => other !== dir)])
}

/** For a command that works on one plugin's own files. */
export function onePlugin(project: Project): Project {
  if (project.plugins.length === 1) return project
  const names = project.plugins.map(({ name }) => name).join(', ')
  throw badInput('SEVERAL_PLUGINS', `There are several plugins here: ${names}.`, "Run this in one plugin's folder.")
}
