import {
  accessSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  utimesSync,
} from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { progress } from '../../report/terminal.ts'
import { codeOf, machineLacks } from '../../util/errors.ts'
import { linkTo, remove } from '../../util/files.ts'
import { watchFolders } from '../../util/watch.ts'

/**
 * A container works on a live copy of the mounted checkout. It then has dependencies built for its own
 * system and a build of its own, and the checkout works natively at the same time.
 */
export interface Mirror {
  checkout: string
  copy: string
  /** Paths that lead back into the checkout, because what is written there is for the user. */
  shared: string[]
}

/** `.env` files hold keys, and DSH would load one from its working folder. */
const NEVER_COPIED = /(^|\/)(node_modules|\.git|\.env(\..*)?|\.codegraph)(\/|$)|^(coverage|reports)(\/|$)/

function isSkipped({ shared }: Mirror, path: string): boolean {
  return NEVER_COPIED.test(path) || shared.some((name) => `${path}/`.startsWith(`${name}/`))
}

export async function startMirror(mirror: Mirror): Promise<AsyncDisposable> {
  try {
    accessSync(mirror.checkout, constants.R_OK)
  } catch {
    throw machineLacks(
      'CHECKOUT_UNREADABLE',
      "The container's user cannot read the plugin's folder.",
      'Run chmod -R a+rX on it.',
    )
  }
  const watcher = await watchFolders(
    [mirror.checkout],
    (path) => !isSkipped(mirror, relative(mirror.checkout, path)),
    (paths) => paths.forEach((path) => sync(mirror, relative(mirror.checkout, path))),
  )
  try {
    sync(mirror, '')
    for (const name of mirror.shared) linkTo(join(mirror.checkout, name), join(mirror.copy, name))
    return watcher
  } catch (error) {
    await watcher[Symbol.asyncDispose]()
    throw error
  }
}

function sync(mirror: Mirror, path: string): void {
  if (isSkipped(mirror, path)) return
  const from = join(mirror.checkout, path)
  const to = join(mirror.copy, path)
  try {
    const source = lstatSync(from, { throwIfNoEntry: false })
    const target = lstatSync(to, { throwIfNoEntry: false })
    if (source?.isDirectory()) {
      if (!target?.isDirectory()) remove(to)
      mkdirSync(to, { recursive: true })
      for (const name of new Set([...readdirSync(from), ...readdirSync(to)])) sync(mirror, join(path, name))
    } else if (source?.isSymbolicLink()) {
      linkTo(readlinkSync(from), to)
    } else if (!source?.isFile()) {
      remove(to)
    } else if (!target?.isFile() || target.size !== source.size || Math.abs(target.mtimeMs - source.mtimeMs) > 0.01) {
      remove(to)
      mkdirSync(dirname(to), { recursive: true })
      copyFileSync(from, to)
      // The times tell the next look that it is unchanged.
      utimesSync(to, source.atimeMs / 1000, source.mtimeMs / 1000)
    }
  } catch (error) {
    if (codeOf(error) === 'EACCES') progress(`Left out ${path}: the container's user cannot read it.`)
    else if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error
  }
}
