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
  if (wanted === lockedVersion()) return { version: wanted, dir: await installLocked(wanted) }
  if (/^\d[\w.-]*$/.test(wanted) && existsSync(cachePath('hosts', wanted))) {
    return { version: wanted, dir: cachePath('hosts', wanted) }
  }
  const { pinHost, publishedVersion } = await import('./pin.ts')
  const version = await publishedVersion(wanted)
  if (version !== wanted) return cachedHost(version)
  const dir = cachePath('hosts', version)
  await install(dir, version, (draft) => pinHost(version, draft))
  return { version, dir }
}

async function installLocked(version: string): Promise<string> {
  const source = (name: string): string => packagePath('dev/host', name)
  // The lock is part of the name: a changed lock is another host, and homes on the old one keep it.
  const dir = cachePath('hosts', `${version}-${digest(...LOCK_FILES.map((name) => readFileSync(source(name))))}`)
  await install(dir, version, async (draft) => {
    for (const name of LOCK_FILES) copyFileSync(source(name), join(draft, name))
  })
  return dir
}

function install(dir: string, version: string, writeLock: (draft: string) => Promise<void>): Promise<void> {
  return makeFolderOnce(dir, async (draft) => {
    progress(`Installing DSH ${version} into the cache (once)`)
    await writeLock(draft)
    await pnpm(['install', '--frozen-lockfile'], draft, `DSH ${version}`)
  })
}
