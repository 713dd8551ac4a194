import { existsSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { badInput, unlessBroken } from '../util/errors.ts'
import { packageAround, packagePath, userPath } from '../util/paths.ts'
import { variable } from '../util/variables.ts'
import { looksLikeBundle } from './plugin.ts'
import { readWorkspace } from './workspace.ts'

/** What a command does outside any plugin. `check` takes any package, to say why it is no bundle. */
export type Fallback = 'example' | 'any package' | 'here' | 'none'

/** The folders that were named, else the plugin or the workspace of plugins around the current folder. */
export function locate(flag: string | string[] | undefined, fallback: Fallback): [string, ...string[]] {
  const named = [flag ?? variable('PLUGIN_DIR') ?? []].flat()
  const [first, ...more] = new Set(named.map(existingFolder))
  if (first) return [first, ...more]
  const here = realpathSync('.')
  const isOtherPackage = fallback === 'any package' && here !== packagePath() && existsSync(join(here, 'package.json'))
  const around = isOtherPackage ? here : projectAround(here)
  if (around) return [around]
  if (fallback === 'here') return [here]
  if (fallback === 'example') return [packagePath('examples/hello')]
  throw badInput(
    'NOT_A_PLUGIN',
    `${here} is not in a DSH bundle.`,
    "Run this in the plugin's folder, or pass --plugin DIR.",
  )
}

function projectAround(dir: string): string | undefined {
  if (dir === dirname(dir) || dir === packagePath()) return undefined
  return looksLikeBundle(dir) || bundlesInWorkspace(dir).length > 0 ? dir : projectAround(dirname(dir))
}

/** The plugins that a located folder stands for. */
export function pluginDirsOf(dir: string): string[] {
  const members = looksLikeBundle(dir) ? [] : bundlesInWorkspace(dir)
  return members.length > 0 ? members : [dir]
}

function bundlesInWorkspace(root: string): string[] {
  const members = unlessBroken(() => readWorkspace(root))?.members.values() ?? []
  return [...members].map(({ dir }) => dir).filter(looksLikeBundle)
}

function existingFolder(named: string): string {
  const dir = userPath(named)
  if (existsSync(dir)) return realpathSync(dir)
  throw badInput('NOT_A_PLUGIN', `The plugin folder ${dir} does not exist.`, 'Correct --plugin or PLUGIN_DIR.')
}

/** The plugin, or the workspace of plugins, that a test or its config belongs to. */
export function pluginAround(file: string): string {
  return projectAround(dirname(file)) ?? packageAround(file)
}
