import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Package } from '../project/plugin.ts'
import { hasBeenBuilt, missingEntry } from './freshness.ts'
import { repositoryOf } from './git.ts'
import { filesBelow, packageFiles } from './inputs.ts'

/** Package managers date every file of a tarball before this. */
const PACKED_BEFORE = Date.UTC(1990, 0)

/** An unpacked release: it names a build script, but nobody has worked on it, and its output is what users get. */
export function isPrebuilt(plugin: Package): boolean {
  const { dir, manifest } = plugin
  if (manifest.scripts?.build === undefined || missingEntry(plugin) || existsSync(join(dir, '.git'))) return false
  const isAsPacked = (file: string): boolean => statSync(file).mtimeMs < PACKED_BEFORE
  const hasSource = ['src', 'tsconfig.json'].some((name) => existsSync(join(dir, name)))
  if (hasSource) return isAsPacked(join(dir, 'package.json')) && filesBelow(join(dir, 'src')).every(isAsPacked)
  const files = packageFiles(plugin)
  if (hasBeenBuilt(dir) || files.some((file) => /(?<!\.d)\.[cm]?tsx?$/.test(file))) return false
  // A copy of a release has lost its dates. Sources in plain JavaScript show by what its scripts would run on.
  const words = Object.values(manifest.scripts).flatMap((command) => command.split(/[\s'"`;&|<>()=*$]+/))
  const named = words.map((word) => resolve(dir, word)).filter((path) => path !== dir)
  const isBuiltFrom = (file: string): boolean =>
    /\.config\.[cm]?js$/.test(file) ||
    (/\.([cm]?js|sh)$/.test(file) && named.some((path) => `${file}/`.startsWith(`${path}/`)))
  const canBuild = repositoryOf(dir) !== undefined || files.some(isBuiltFrom)
  return !canBuild || files.every(isAsPacked)
}
