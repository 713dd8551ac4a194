import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { homeLayout } from '../home/layout.ts'
import { unlessBroken } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { packagePath } from '../util/paths.ts'
import type { RuntimeOptions } from './runtime.ts'
import { type Throwaway, bootIn, inThrowawayFolders } from './throwaway.ts'

// A shadow is a throwaway copy of a user's home, in which a host can boot without writing to the real one.

/** What a host writes to as it runs, and dsh-dev's backups. The shadow gets new, empty ones. */
const STORES = new Set(['sessions', 'storages', 'attachments', 'logs', 'profiles', 'dsh-dev'])
/** A file this large is a download, such as a model, and is shared. */
const LARGEST_COPY = 16 * 2 ** 20

/** Makes a home below `root` in which a host runs the web profile of `home`, and writes nothing in `home`. */
export function makeShadow(home: string, root: string): string {
  const real = homeLayout(home)
  const copy = homeLayout(join(root, home))
  copyFolder(real.home, copy.home, (name) => !STORES.has(name))
  copyFolder(real.profile, copy.profile, (name) => name !== basename(real.hostRoot))
  copyFolder(
    dirname(real.profile),
    dirname(copy.profile),
    (name) => ![real.profile, real.hostModules].some((path) => basename(path) === name),
  )
  // A row may name a file outside the home by "../", so those files are linked at the same relative paths.
  for (let dir = home; dir !== dirname(dir); dir = dirname(dir)) {
    const neighbours = unlessBroken(() => readdirSync(dirname(dir))) ?? []
    const named = [real.patch, real.homePatch].map((path) => unlessBroken(() => readText(path))).join()
    for (const name of neighbours.filter((other) => other !== basename(dir) && named.includes(`../${other}`)))
      symlinkSync(join(dirname(dir), name), join(root, dirname(dir), name))
  }
  return copy.home
}

/** Copies, since any plugin may write to its own folder. Packages, linked folders and large files are linked. */
function copyFolder(from: string, to: string, isWanted: (name: string) => boolean): void {
  mkdirSync(to, { recursive: true })
  for (const name of existsSync(from) ? readdirSync(from).filter(isWanted) : []) {
    const source = join(from, name)
    const target = join(to, name)
    const stats = statSync(source, { throwIfNoEntry: false })
    const isShared = stats?.isDirectory() ? lstatSync(source).isSymbolicLink() : (stats?.size ?? 0) > LARGEST_COPY
    if (name === 'node_modules' && stats?.isDirectory()) linkPackages(source, target)
    else if (isShared) symlinkSync(source, target)
    else if (stats?.isFile()) copyFileSync(source, target, constants.COPYFILE_FICLONE)
    else if (stats?.isDirectory()) copyFolder(source, target, () => true)
  }
}

/** Links each package, not the folder, because some hosts add links to a profile's `node_modules` as they start. */
function linkPackages(from: string, to: string): void {
  mkdirSync(to)
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const source = join(from, entry.name)
    const target = join(to, entry.name)
    if (entry.name.startsWith('@') && entry.isDirectory()) linkPackages(source, target)
    else symlinkSync(source, target)
  }
}

/**
 * Newer hosts resolve their packages only for files whose real path is inside the profile, and a shadow's plugins are
 * links. The resolve hook is preloaded, because the user's rows would load before any row of ours.
 */
function packageSharingEnv(home: string, shadow: string): NodeJS.ProcessEnv {
  const { modules } = homeLayout(home)
  const { NODE_OPTIONS = '' } = process.env
  if (!existsSync(modules)) return {}
  const link = JSON.stringify(pathToFileURL(packagePath('dist/host/inside/rows/link.js')).href)
  const profile = JSON.stringify(pathToFileURL(`${homeLayout(shadow).profile}/`).href)
  const preload = `import { prepareHost } from ${link}
process.env.NODE_OPTIONS = ${JSON.stringify(NODE_OPTIONS)}
prepareHost(${profile}, ${JSON.stringify([realpathSync(modules)])}, {})`
  return { NODE_OPTIONS: `${NODE_OPTIONS} --import=data:text/javascript,${encodeURIComponent(preload)}` }
}

/** Boots a user's own profile, with their environment, and leaves their home as it is. */
export function startShadow(options: Omit<RuntimeOptions, 'cwd' | 'env'>): Promise<Throwaway> {
  return inThrowawayFolders(async (folders) => {
    const home = makeShadow(options.home, folders.home)
    return bootIn(
      { ...folders, home },
      { ...options, env: { ...process.env, ...packageSharingEnv(options.home, home), TMPDIR: folders.tmp } },
    ).catch((error: Error) => {
      error.message = error.message.replaceAll(home, options.home)
      throw error
    })
  })
}
