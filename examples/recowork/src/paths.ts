import { lstatSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, sep } from 'node:path'
import type { Place } from './api.ts'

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
    const allowed =
      allowedRoots.length > 0
        ? `The roots are: ${allowedRoots.join(', ')}.`
        : 'There are none: the user can add one with "recowork-dsh setup --root DIR".'
    throw new Error(`${root} is not an allowed root. ${allowed}`)
  }
  if (
    typeof destination !== 'string' ||
    isAbsolute(destination) ||
    /[\\\p{Cc}]/u.test(destination) ||
    destination.split('/').includes('..')
  ) {
    throw new Error('The destination must be a relative path with no ".." in it.')
  }
  const path = throughLinks(join(realRoot, destination))
  if (!isBelow(realRoot, path)) throw new Error('The destination must be a folder below the root.')
  return { root: realRoot, path }
}

/** Where a path leads, though its last parts may not exist yet. */
function throughLinks(path: string): string {
  const real = realPath(path)
  if (real) return real
  if (lstatSync(path, { throwIfNoEntry: false })) throw new Error('The destination passes through a broken link.')
  return join(throughLinks(dirname(path)), basename(path))
}
