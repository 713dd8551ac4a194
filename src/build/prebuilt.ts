import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Package } from '../project/plugin.ts'
import { hasBeenBuilt, missingEntry } from './freshness.ts'
import { repositoryOf } from './git.ts'
import { filesBelow, packageFiles } from './inputs.ts'

/** Package managers date every file of a tarball before this. */
const PACKED_BEFORE = Date.UTC(1990, 0)

/**
 * Whether it is an unpacked release. That has a build script, but its output is what users get and must not be rebuilt.
 */
export function isPrebuilt(plugin: Package): boolean {
  const { dir, manifest } = plugin
  if (manifest.scripts?.build === undefined || missingEntry(plugin) || existsSync(join(dir, '.git'))) return false
  const isAsPacked = (file: string): boolean => statSync(file).mtimeMs < PACKED_BEFORE
  const hasSource = ['src', 'tsconfig.json'].some((name) => existsSync(join(dir, name)))
  if (hasSource) return isAsPacked(join(dir, 'package.json')) && filesBelow(join(dir, 'src')).every(isAsPacked)
  const files = packageFiles(plugin)
  if (hasBeenBuilt(dir) || files.some((file) => /(?<!\.d)\.[cm]?tsx?$/.test(file))) return false
  // A copied release has lost its dates. It is a JavaScript source tree only if its scripts have files to build from.
  const words = Object.values(manifest.scripts).flatMap((command) => command.split(/[\s'"`;&|<>()=*$]+/))
  const named = words.map((word) => resolve(dir, word)).filter((path) => path !== dir)
  const isBuiltFrom = (file: string): boolean =>
    /\.config\.[cm]?js$/.test(file) ||
    (/\.([cm]?js|sh)$/.test(file) && named.some((path) => `${file}/`.startsWith(`${path}/`)))
  const canBuild = repositoryOf(dir) !== undefined || files.some(isBuiltFrom)
  return !canBuild || files.every(isAsPacked)
}
