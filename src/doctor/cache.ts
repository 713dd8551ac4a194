// What dsh-dev keeps on this machine outside homes and plugins. It knows each part by name, and touches nothing else.
import { lstatSync, readdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { unlessBroken } from '../util/errors.ts'
import { cachePath } from '../util/paths.ts'
import { TEMP_PREFIX, isAbandoned } from '../util/temp-folder.ts'

export interface CacheFolder {
  path: string
  /** A `download` may be linked from a home or a plugin. What is `derived` is made again when it is needed. */
  kind: 'download' | 'derived' | 'temporary'
  holds: string
  bytes: number
}

const PARTS: [name: RegExp, kind: CacheFolder['kind'], holds: string][] = [
  [/^node([\d.]+|-\w{6})$/, 'download', 'a private Node'],
  [/^(hosts|runtimes|surveys)$/, 'download', 'DSH, and what is known of each version'],
  [/^(companions|libraries)$/, 'download', 'companions and their libraries'],
  [/^(bin|tools)$/, 'download', 'launchers of DSH and pnpm'],
  [/^types$/, 'download', "DSH's types"],
  [/^compiled$/, 'derived', 'compiled code'],
  [/^(builds|verified)$/, 'derived', 'what has been built or verified'],
  [/^registry$/, 'derived', 'answers of the registry'],
]

function namesIn(folder: string): string[] {
  return (unlessBroken(() => readdirSync(folder)) ?? []).toSorted()
}

function sizeOf(path: string): number {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats?.size ?? 0
  return namesIn(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0)
}

export function cacheFolders(): CacheFolder[] {
  const cached = namesIn(cachePath()).flatMap((name) =>
    PARTS.filter(([pattern]) => pattern.test(name)).map(([, kind, holds]) => ({ path: cachePath(name), kind, holds })),
  )
  const abandoned = namesIn(tmpdir())
    .filter((name) => name.startsWith(TEMP_PREFIX))
    .map((name) => join(tmpdir(), name))
    .filter(isAbandoned)
    .map((path) => ({ path, kind: 'temporary' as const, holds: 'the files of a run that was killed' }))
  return [...cached, ...abandoned].map((one) => ({ ...one, bytes: sizeOf(one.path) }))
}
