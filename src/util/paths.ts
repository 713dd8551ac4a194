import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'

/** A path inside this package, whether it runs from a checkout or from `node_modules`. */
export function packagePath(...parts: string[]): string {
  return resolve(import.meta.dirname, '../..', ...parts)
}

export function cachePath(...parts: string[]): string {
  return resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dsh-dev', ...parts)
}

/** Resolves a path that a user typed, where no shell may have expanded its `~`. */
export function userPath(path: string): string {
  return resolve(path.replace(/^~(?=$|\/)/, () => homedir()))
}

export function isInside(folder: string, path: string): boolean {
  const relativePath = relative(folder, path)
  return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath)
}

/** The nearest folder above `path` that has a package.json. */
export function packageAround(path: string): string {
  const dir = dirname(path)
  return existsSync(join(dir, 'package.json')) || dir === path ? dir : packageAround(dir)
}

/** The Latin letters and digits of `text`, joined by hyphens, for the name of a file or a package. */
export function slugOf(text: string, longest: number): string {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-').slice(0, longest).replace(/-$/, '')
}

/** For what must outlast a cleared cache, such as the sessions of `dev`. */
export function statePath(...parts: string[]): string {
  return resolve(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'dsh-dev', ...parts)
}

export const PLATFORM_PACKAGE = 'dsh-dev-platform'

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version
}

export function repositoryAround(dir: string): string | undefined {
  if (existsSync(join(dir, '.git'))) return dir
  const parent = dirname(dir)
  return parent === dir ? undefined : repositoryAround(parent)
}
