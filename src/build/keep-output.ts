import { constants, copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync, realpathSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { outputPaths } from '../project/entries.ts'
import type { Package } from '../project/plugin.ts'
import { progress } from '../report/terminal.ts'
import { unlessBroken } from '../util/errors.ts'
import { isTaken } from '../util/files.ts'
import { tempFolder } from '../util/temp-folder.ts'

/** A larger file is a download, and is not copied before every build. */
const LARGEST_KEPT = 16 * 2 ** 20

/**
 * Runs the packages' own scripts. A clean build deletes before it compiles, so if they fail or are interrupted, each
 * output file that is then missing is put back. Nothing is deleted or overwritten.
 */
export async function keepingOutput<T>(packages: Package[], work: () => Promise<T>): Promise<T> {
  using copies = tempFolder()
  const folders = packages.flatMap(({ dir, manifest }) => outputPaths(manifest).map((path) => join(dir, path)))
  const files = folders.flatMap(plainFilesAt)
  for (const [at, file] of files.entries())
    unlessBroken(() => copyFileSync(file, join(copies.path, `${at}`), constants.COPYFILE_FICLONE))
  try {
    return await work()
  } catch (error) {
    const missing = files.filter((file, at) => unlessBroken(() => putBack(join(copies.path, `${at}`), file)))
    if (missing[0]) progress(`Put back the output that was missing, such as ${relative('.', missing[0])}`)
    throw error
  }
}

/** Not through links, which may lead to sources. */
function plainFilesAt(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (stats?.isFile()) return stats.size <= LARGEST_KEPT ? [path] : []
  const names = stats?.isDirectory() ? readdirSync(path).filter((name) => name !== 'node_modules') : []
  return names.flatMap((name) => plainFilesAt(join(path, name)))
}

function putBack(copy: string, file: string): boolean {
  let nearest = file
  while (!isTaken(nearest)) nearest = dirname(nearest)
  // The build may have put a link where a folder was.
  if (nearest === file || !existsSync(copy) || realpathSync(nearest) !== nearest) return false
  mkdirSync(dirname(file), { recursive: true })
  copyFileSync(copy, file, constants.COPYFILE_EXCL)
  return true
}
