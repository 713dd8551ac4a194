import { copyFileSync, cpSync, globSync, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { lockedVersions } from '../host/acquire/locks.ts'
import { traitsOf } from '../host/adapter/traits.ts'
import type { Host, HostChoice } from '../host/host.ts'
import type { HomeLayout } from '../home/layout.ts'
import { readRecord } from '../home/plan/record.ts'
import { type HostContext, chooseHost } from '../project/host-choice.ts'
import { provenHost } from '../runtime/contract/proof.ts'
import { stopSignal } from '../util/interrupt.ts'
import { makeFolderOnce } from '../util/lock.ts'

/** A home stays on the host that it was set up with, until the user names another. */
export function hostOfHome(layout: HomeLayout, project: HostContext): Promise<Host> {
  return provenHost(choiceForHome(layout, project))
}

export function choiceForHome(layout: HomeLayout, project: HostContext): HostChoice {
  const version = versionOfHome(layout)
  const choice = chooseHost(project, version ? { version, reason: `the host of ${layout.home}` } : undefined)
  // The user's own dsh goes on using this home, so no other host may open it unasked.
  return { ...choice, replaceable: undefined }
}

/** The host version in the install record. After an uninstall there is no record, so the sessions' format decides. */
export function versionOfHome(layout: HomeLayout): string | undefined {
  const recorded = readRecord(layout.record)?.hostVersion
  if (recorded) return recorded
  const newest = newestSessionFormat(layout)
  return lockedVersions().findLast((version) => newest !== undefined && traitsOf(version).sessionFormat >= newest)
}

function newestSessionFormat({ home }: HomeLayout): number | undefined {
  const logs = globSync('sessions/*/*/session*.jsonl*', { cwd: home })
  const formats = new Set(logs.map((path) => Number(/session\.v(\d+)\.jsonl/.exec(path)?.[1] ?? 0)))
  return formats.size > 0 ? Math.max(...formats) : undefined
}

/** The version that the home leaves, if `host` would be the first of another version to open its data. */
export function versionLeft(layout: HomeLayout, host: Host): string | undefined {
  const before = versionOfHome(layout)
  if (readRecord(layout.record)) return before === host.version ? undefined : before
  // With no record, a dsh of the user's own is the one that the home is used with.
  const isOtherFormat = before !== undefined && traitsOf(before).sessionFormat !== host.traits.sessionFormat
  return isOtherFormat && host.cacheDir ? before : undefined
}

/** Copies the whole home, as a home that its old host can still be started on. Uninstall leaves it. */
export async function backUpHome(layout: HomeLayout, version: string): Promise<string> {
  const backup = join(layout.homeBackups, `${version}-${new Date().toISOString().replaceAll(':', '-')}`)
  const isLeftOut = (path: string): boolean =>
    [layout.homeBackups, layout.hostModules, join(layout.state, 'install.lock')].includes(path)
  mkdirSync(layout.homeBackups, { recursive: true, mode: 0o700 })
  await makeFolderOnce(backup, async (draft) => copyTree(layout.home, draft, isLeftOut))
  return backup
}

/** Follows links, because install rewrites their targets, as with a dotfile manager. Links to packages stay links. */
function copyTree(from: string, to: string, isLeftOut: (path: string) => boolean): void {
  stopSignal().throwIfAborted()
  const stats = statSync(from, { throwIfNoEntry: false })
  if (!stats || isLeftOut(from)) return
  if (basename(from) === 'node_modules')
    return cpSync(realpathSync(from), to, { recursive: true, verbatimSymlinks: true })
  if (stats.isFile()) return copyFileSync(from, to)
  if (!stats.isDirectory()) return
  mkdirSync(to, { recursive: true, mode: stats.mode })
  for (const name of readdirSync(from)) copyTree(join(from, name), join(to, name), isLeftOut)
}
