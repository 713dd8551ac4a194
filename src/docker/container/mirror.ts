import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
  utimesSync,
} from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { type Purpose, installDependencies, missingDependencies } from '../../build/dependencies.ts'
import { readManifest } from '../../project/plugin.ts'
import { progress } from '../../report/terminal.ts'
import { codeOf, machineLacks } from '../../util/errors.ts'
import { remove } from '../../util/files.ts'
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
const NEVER_COPIED = /^(node_modules|\.git|\.env(\..*)?|\.codegraph|coverage|reports)$/

function isSkipped({ shared }: Mirror, path: string): boolean {
  const [top = '', ...below] = path.split(sep)
  return (
    NEVER_COPIED.test(top) || below.includes('node_modules') || shared.some((name) => `${path}/`.startsWith(`${name}/`))
  )
}

export async function startMirror(mirror: Mirror, purpose: Purpose): Promise<AsyncDisposable> {
  try {
    accessSync(mirror.checkout, constants.R_OK | constants.X_OK)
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
    await provideDependencies(mirror, purpose)
    return watcher
  } catch (error) {
    await watcher[Symbol.asyncDispose]()
    throw error
  }
}

function sync(mirror: Mirror, path: string): void {
  if (isSkipped(mirror, path)) return
  const [from, to] = [join(mirror.checkout, path), join(mirror.copy, path)]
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
      // The times decide whether the copy needs a build.
      utimesSync(to, source.atimeMs / 1000, source.mtimeMs / 1000)
    }
  } catch (error) {
    if (codeOf(error) === 'EACCES') progress(`Left out ${path}: the container's user cannot read it.`)
    else if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error
  }
}

function linkTo(target: string, path: string): void {
  remove(path)
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(target, path)
}

/** With no registry in reach, what the checkout has installed natively is the next best thing. */
async function provideDependencies({ checkout, copy }: Mirror, purpose: Purpose): Promise<void> {
  const manifest = readManifest(copy)
  try {
    await installDependencies({ dir: copy, manifest }, purpose)
  } catch (error) {
    const missing = missingDependencies({ dir: copy, manifest }, purpose)
    if (!missing.every((name) => existsSync(join(checkout, 'node_modules', name)))) throw error
    progress(`Could not install ${missing.join(', ')}: using the checkout's own.`)
    for (const name of [...missing, '.bin'])
      linkTo(join(checkout, 'node_modules', name), join(copy, 'node_modules', name))
  }
}
