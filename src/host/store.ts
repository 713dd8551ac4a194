import { copyFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../support/files.ts'
import { makeFolderOnce } from '../support/lock.ts'
import { cachePath, packagePath } from '../support/paths.ts'
import { progress } from '../support/terminal.ts'
import { pnpm } from './pnpm.ts'

export const HOST_PACKAGE = '@deepseek-ai/dsh'
export const LOCK_FILES: string[] = ['package.json', 'pnpm-workspace.yaml', 'pnpm-lock.yaml']

export function lockedVersion(): string {
  return JSON.parse(readFileSync(packagePath('dev/host/package.json'), 'utf8')).dependencies[HOST_PACKAGE]
}

export function hostEntry(hostDir: string): string {
  return join(hostDir, 'node_modules', HOST_PACKAGE, 'lib/bin.js')
}

/** Installs a published host into the cache, once for all homes. `wanted` is a version or a dist-tag. */
export async function cachedHost(wanted: string): Promise<{ version: string; dir: string }> {
  if (wanted === lockedVersion())
    return { version: wanted, dir: await installFromLock('dev/host', 'hosts', wanted, `DSH ${wanted}`) }
  if (/^\d[\w.-]*$/.test(wanted) && existsSync(cachePath('hosts', wanted))) {
    return { version: wanted, dir: cachePath('hosts', wanted) }
  }
  const { pinHost, publishedVersion } = await import('./pin.ts')
  const version = await publishedVersion(wanted)
  if (version !== wanted) return cachedHost(version)
  const dir = cachePath('hosts', version)
  await install(dir, `DSH ${version}`, (draft) => pinHost(version, draft))
  return { version, dir }
}

/** Installs one of this package's committed locks into the cache, as `<shelf>/<name>-<digest>`. */
export async function installFromLock(lockDir: string, shelf: string, name: string, what: string): Promise<string> {
  const source = (file: string): string => packagePath(lockDir, file)
  // The lock is part of the name: a changed lock is another host, and homes on the old one keep it.
  const dir = cachePath(shelf, `${name}-${digest(...LOCK_FILES.map((file) => readFileSync(source(file))))}`)
  await install(dir, what, async (draft) => {
    for (const file of LOCK_FILES) copyFileSync(source(file), join(draft, file))
  })
  return dir
}

function install(dir: string, what: string, writeLock: (draft: string) => Promise<void>): Promise<void> {
  return makeFolderOnce(dir, async (draft) => {
    progress(`Installing ${what} into the cache (once)`)
    await writeLock(draft)
    await pnpm(['install', '--frozen-lockfile'], draft, what)
  })
}
