import { copyFileSync, existsSync, readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { indent, progress } from '../../report/terminal.ts'
import { type DevError, badInput, machineLacks, reportable } from '../../util/errors.ts'
import { digest } from '../../util/files.ts'
import { makeFolderOnce } from '../../util/lock.ts'
import { cachePath, packagePath } from '../../util/paths.ts'
import semver from '../../vendor/semver.ts'
import { HOST_PACKAGE, type WheelLock, lockedVersions, readHostLock } from './locks.ts'
import { pnpm } from './pnpm.ts'

export const PNPM_LOCK: string[] = ['package.json', 'pnpm-workspace.yaml', 'pnpm-lock.yaml']

/** A host in the cache. */
export interface CachedHost {
  version: string
  dir: string
  /** Its content is that of a committed lock, which the contract suite has passed. */
  isLocked: boolean
}

/** One way to get a host. */
interface Source extends CachedHost {
  name: string
  fill(draft: string): Promise<void>
}

export function hostEntry(hostDir: string): string {
  return join(hostDir, 'node_modules', HOST_PACKAGE, 'lib/bin.js')
}

/** Installs a published host into the cache, once for all homes. `wanted` is a version or a dist-tag. */
export async function cachedHost(wanted: string): Promise<CachedHost> {
  const version = semver.valid(wanted) ?? (await (await import('./pin.ts')).publishedVersion(wanted))
  const sources = sourcesOf(version)
  const present = sources.find(({ dir }) => existsSync(dir))
  if (present) return present
  const refusals: DevError[] = []
  for (const source of sources) {
    try {
      await makeFolderOnce(source.dir, async (draft) => {
        if (refusals[0]) progress(`  ${refusals[0].message}`)
        progress(`Installing DSH ${version} from ${source.name} into the cache (once)`)
        await source.fill(draft)
      })
      return source
    } catch (error) {
      if (sources.length === 1) throw error
      refusals.push(reportable(error))
    }
  }
  const causes = refusals.map(({ message }, at) => indent(`From ${sources[at]?.name}: ${message}`)).join('\n')
  const isUnknown = !sources[0]?.isLocked && refusals.every(({ code }) => code === 'HOST_VERSION_UNKNOWN')
  const locked = `The locked ones are ${lockedVersions().join(', ')}.`
  throw isUnknown
    ? badInput('HOST_VERSION_UNKNOWN', `DSH ${version} is not a published version.\n${causes}`, locked)
    : machineLacks(
        'HOST_UNAVAILABLE',
        `DSH ${version} cannot be had.\n${causes}`,
        `Mend either cause, or choose another version. ${locked}`,
      )
}

function sourcesOf(version: string): Source[] {
  const dir = cachePath('hosts', version)
  const wheel = (lock?: WheelLock): Source => ({
    version,
    name: 'its wheel',
    isLocked: lock !== undefined,
    dir: lock ? `${dir}-${digest(JSON.stringify(lock))}` : dir,
    fill: async (draft) => (await import('./wheel.ts')).installWheel(version, draft, lock),
  })
  const npm: Source = {
    version,
    name: 'the npm registry',
    isLocked: false,
    dir,
    fill: async (draft) => (await import('./pin.ts')).installPinned(version, draft),
  }
  // The registry comes first: its copy is complete and has types, while a wheel leaves a few packages out.
  if (!lockedVersions().includes(version)) return [npm, wheel()]
  const { sha256 } = readHostLock(version)
  if (sha256) return [wheel(sha256), npm]
  return [{ ...npm, isLocked: true, ...fromPnpmLock(`dev/hosts/${version}`, dir, `DSH ${version}`) }]
}

/** The lock is part of the folder's name: a changed lock is another install, and homes on the old one keep it. */
export function fromPnpmLock(lockDir: string, stem: string, what: string): Pick<Source, 'dir' | 'fill'> {
  return {
    dir: `${stem}-${digest(...PNPM_LOCK.map((file) => readFileSync(packagePath(lockDir, file))))}`,
    async fill(draft) {
      for (const file of PNPM_LOCK) copyFileSync(packagePath(lockDir, file), join(draft, file))
      await pnpm(['install', '--frozen-lockfile'], draft, what)
    },
  }
}

/** Every host that the cache holds whole. */
export function hostsInCache(): CachedHost[] {
  const root = cachePath('hosts')
  const dirs = (existsSync(root) ? readdirSync(root) : []).filter((name) => /^\d/.test(name))
  return dirs.flatMap((name) => {
    const dir = join(root, name)
    if (!existsSync(hostEntry(dir))) return []
    const version = name.replace(/-[0-9a-f]{16}$/, '')
    return [{ version, dir, isLocked: sourcesOf(version).some((source) => source.isLocked && source.dir === dir) }]
  })
}
