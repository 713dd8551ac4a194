import { constants, copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { homeLayout } from '../profile/layout.ts'
import type { BootOptions } from './boot.ts'
import { type Instance, bootIn, inThrowawayFolders } from './instance.ts'

/** What a host writes to as it runs. The shadow gets new, empty ones. */
const STORES = new Set(['sessions', 'storages', 'attachments', 'profiles'])

/** Fills `shadow` so that a host started there runs the web profile of `home`, and writes nothing in `home`. */
export function castShadow(home: string, shadow: string): void {
  const [real, copy] = [homeLayout(home), homeLayout(shadow)]
  mirror(real.home, copy.home, (name) => !STORES.has(name))
  mirror(real.profile, copy.profile, (name) => name !== basename(real.hostRoot))
  mirror(
    dirname(real.profile),
    dirname(copy.profile),
    (name) => ![real.profile, real.hostModules].some((path) => basename(path) === name),
  )
}

/** A copy, modes included, since any plugin may write to a folder of its own. Packages and links stay links. */
function mirror(from: string, to: string, isWanted: (name: string) => boolean): void {
  mkdirSync(to, { recursive: true })
  for (const name of existsSync(from) ? readdirSync(from).filter(isWanted) : []) {
    const [source, target] = [join(from, name), join(to, name)]
    const stats = statSync(source, { throwIfNoEntry: false })
    if (stats?.isFile()) copyFileSync(source, target, constants.COPYFILE_FICLONE)
    if (!stats?.isDirectory()) continue
    if (name === 'node_modules' || lstatSync(source).isSymbolicLink()) symlinkSync(source, target)
    else mirror(source, target, () => true)
  }
}

/** Boots a user's own profile, with their environment, and leaves their home as it is. */
export function startShadow(options: Omit<BootOptions, 'cwd' | 'env'>): Promise<Instance> {
  return inThrowawayFolders((folders) => {
    castShadow(options.home, folders.home)
    return bootIn(folders, { ...options, env: { ...process.env, TMPDIR: folders.tmp } })
  })
}
