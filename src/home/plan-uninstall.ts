import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { DOOR_TOKEN } from '../dsh/adapter/door.ts'
import { readText, remove } from '../util/files.ts'
import { type Change, draftOf, pruneEmpty, textChange } from './changes.ts'
import { regrant } from './exemptions.ts'
import type { HomeLayout } from './layout.ts'
import { readProfileFiles, releaseLink, withoutOurs } from './own-state.ts'
import type { InstallRecord } from './record.ts'

export interface UninstallPlan {
  changes: Change[]
  /** The user's files that they have edited since the install. The edits stay. */
  edited: string[]
}

export function planUninstall(layout: HomeLayout, record: InstallRecord): UninstallPlan {
  const current = readProfileFiles(layout)
  const own = withoutOurs(current, record, layout)
  const { original, created } = record
  const edited = (['patch', 'manifest'] as const).filter(
    (file) => own[file] !== undefined && own[file] !== original[file],
  )
  const ungrant = regrant(layout, record.grants ?? [], []).changes
  const emptied = ungrant.flatMap((change) => (change.kind === 'text' && change.after === undefined ? change.path : []))
  const dropProfile = created.includes('profile') && edited.length === 0 && holdsOnlyOurs(layout, emptied)
  const dropPatch =
    created.includes('patch') && !edited.includes('patch') && (dropProfile || !created.includes('profile'))
  const dropIfUnchanged = (path: string, text: string | undefined): Change[] => {
    return text !== undefined && readText(path) === text ? textChange(path, text, undefined) : []
  }
  return {
    changes: [
      ...textChange(layout.manifest, current.manifest, dropProfile ? undefined : own.manifest),
      ...textChange(layout.patch, current.patch, dropPatch ? undefined : own.patch),
      ...textChange(layout.homePatch, current.homePatch, own.homePatch),
      ...ungrant,
      ...uniqueLinks(record).flatMap(
        (claims) => claims.map((claim) => releaseLink(claim, layout)).find((steps) => steps.length > 0) ?? [],
      ),
      ...(dropProfile ? dropIfUnchanged(layout.workspace, original.workspace) : []),
      ...dropIfUnchanged(layout.settings, original.settings),
    ],
    edited: edited.map((file) => layout[file]),
  }
}

/** An install that was killed half-way may have left two claims on one name. */
function uniqueLinks({ claims }: InstallRecord): InstallRecord['claims'][] {
  return [...Map.groupBy(claims, (claim) => claim.name).values()]
}

function holdsOnlyOurs(layout: HomeLayout, emptied: string[]): boolean {
  const ours = [
    layout.manifest,
    layout.patch,
    layout.workspace,
    layout.modules,
    layout.support,
    layout.hostRoot,
    ...emptied,
  ]
  return (
    !existsSync(layout.profile) ||
    readdirSync(layout.profile).every((name) => ours.includes(join(layout.profile, name)))
  )
}

/** Removes dsh-dev's own files, the record last, and the folders that this leaves empty. */
export function sweep(layout: HomeLayout, record: InstallRecord): void {
  remove(layout.support)
  remove(layout.hostPointer)
  remove(join(layout.home, DOOR_TOKEN))
  for (const { name } of record.claims) {
    remove(draftOf(join(layout.modules, name)))
    pruneEmpty(dirname(join(layout.modules, name)), layout.profile)
    pruneEmpty(dirname(join(layout.setAside, name)), layout.state)
  }
  if (!existsSync(layout.manifest)) {
    remove(layout.hostRoot)
    const profiles = dirname(layout.profile)
    pruneEmpty(layout.profile, profiles)
    // Only links, which the host makes again at every start.
    if (existsSync(profiles) && readdirSync(profiles).join() === basename(layout.hostModules)) remove(profiles)
    pruneEmpty(profiles, layout.home)
  }
  remove(layout.record)
}
