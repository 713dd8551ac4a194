import { lstatSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path'
import type { Place } from './api.ts'
import { Refusal } from './refusals.ts'
import { setUpHint } from './set-up-hint.ts'

export function realPath(path: string): string | undefined {
  try {
    return realpathSync(path)
  } catch {
    return undefined
  }
}

export function isBelow(folder: string, path: string): boolean {
  return path !== folder && path.startsWith(folder.endsWith(sep) ? folder : folder + sep)
}

/** The real paths of a root and a destination, or an error if either is not one that the administrator allows. */
export function resolvePlace(allowedRoots: string[], { root, destination }: Place): { root: string; path: string } {
  const realRoot = typeof root === 'string' && isAbsolute(root) ? realPath(root) : undefined
  if (!realRoot || !allowedRoots.map(realPath).includes(realRoot)) {
    throw allowedRoots.length > 0
      ? new Refusal('notARoot', { root, roots: allowedRoots.join(', ') })
      : new Refusal('noRootsYet', { root }, setUpHint())
  }
  if (
    typeof destination !== 'string' ||
    isAbsolute(destination) ||
    /[\\\p{Cc}]/u.test(destination) ||
    destination.split('/').includes('..')
  ) {
    throw new Refusal('notRelative')
  }
  const path = throughLinks(resolve(realRoot, destination))
  if (!isBelow(realRoot, path)) throw new Refusal('notBelow')
  return { root: realRoot, path }
}

/** Where a path leads, though its last parts may not exist yet. */
function throughLinks(path: string): string {
  const real = realPath(path)
  if (real) return real
  const parent = throughLinks(dirname(path))
  if (statSync(parent, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new Refusal('throughFile', { path: parent })
  if (lstatSync(path, { throwIfNoEntry: false })) throw new Refusal('brokenLink')
  return join(parent, basename(path))
}
