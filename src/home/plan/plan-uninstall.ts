import { existsSync, globSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { SIGN_IN_TOKEN_FILE } from '../../host/adapter/sign-in.ts'
import { newProfileFilesInCache } from '../../host/adapter/survey.ts'
import { readText, remove } from '../../util/files.ts'
import { type Change, draftOf, linkTarget, pruneEmpty, textChange } from './changes.ts'
import { regrant } from '../bundles/exemptions.ts'
import { type HomeLayout, PATCH_FILE } from '../layout.ts'
import { readProfileFiles, releaseLink, withoutOurs } from './own-state.ts'
import type { InstallRecord } from './record.ts'
import { SUPPORT_FILES, isEditedSupportFile } from '../support-bundle.ts'

export interface UninstallPlan {
  changes: Change[]
  /** The user's files that they have edited since the install. The edits stay. */
  edited: string[]
}

/**
 * A file is deleted only if install made it and it equals a host's template. The record's `original` cannot serve as
 * the template, because each install updates it with the user's edits.
 */
export function planUninstall(layout: HomeLayout, record: InstallRecord): UninstallPlan {
  const current = readProfileFiles(layout)
  const own = withoutOurs(current, record, layout)
  const { original, created } = record
  const wasCreated = { patch: created.includes('patch'), manifest: created.includes('profile') }
  const templates = { patch: newProfileFilesInCache(PATCH_FILE), manifest: newProfileFilesInCache('package.json') }
  const isOnlyOurs = (file: 'patch' | 'manifest'): boolean =>
    own[file] === undefined || (wasCreated[file] && templates[file].includes(own[file]) && !linkTarget(layout[file]))
  const isEdited = (file: 'patch' | 'manifest'): boolean => {
    const unedited = wasCreated[file] && templates[file].length > 0 ? templates[file] : [original[file]]
    return own[file] !== undefined && !unedited.includes(own[file])
  }
  const dropIfUnchanged = (path: string, text: string | undefined): Change[] =>
    text !== undefined && !linkTarget(path) && readText(path) === text ? textChange(path, text, undefined) : []

  const ungrant = regrant(layout, record.grants, []).changes
  const dropWorkspace = dropIfUnchanged(layout.workspace, original.workspace)
  const beingDeleted = [...ungrant, ...dropWorkspace].flatMap((change) =>
    change.kind === 'text' && change.after === undefined ? change.path : [],
  )
  const dropProfile =
    wasCreated.manifest && isOnlyOurs('manifest') && isOnlyOurs('patch') && holdsOnlyOurs(layout, beingDeleted)
  const dropPatch = isOnlyOurs('patch') && (dropProfile || !wasCreated.manifest)
  return {
    changes: [
      ...textChange(layout.manifest, current.manifest, dropProfile ? undefined : own.manifest),
      ...textChange(layout.patch, current.patch, dropPatch ? undefined : own.patch),
      ...textChange(layout.homePatch, current.homePatch, own.homePatch),
      ...ungrant,
      ...claimsByName(record).flatMap(
        (claims) => claims.map((claim) => releaseLink(claim, layout)).find((steps) => steps.length > 0) ?? [],
      ),
      ...(dropProfile ? dropWorkspace : []),
      ...dropIfUnchanged(layout.settings, original.settings),
    ],
    edited: (['patch', 'manifest'] as const).filter(isEdited).map((file) => layout[file]),
  }
}

/** An install that was killed half-way may have left two claims on one name. */
function claimsByName({ claims }: InstallRecord): InstallRecord['claims'][] {
  return [...Map.groupBy(claims, (claim) => claim.name).values()]
}

function holdsOnlyOurs(layout: HomeLayout, beingDeleted: string[]): boolean {
  const ours = [layout.manifest, layout.patch, layout.modules, layout.support, ...beingDeleted]
  return (
    !existsSync(layout.profile) ||
    readdirSync(layout.profile).every((name) => ours.includes(join(layout.profile, name)))
  )
}

/** Removes dsh-dev's own files by name, the record last, and the folders that this leaves empty. */
export function sweep(layout: HomeLayout, record: InstallRecord): void {
  for (const path of SUPPORT_FILES.map((name) => join(layout.support, name)))
    if (!isEditedSupportFile(path)) remove(path)
  // Drafts that a killed install left. Their suffix has five digits or more, unlike that of a copy made by hand.
  const drafts = SUPPORT_FILES.map((name) => `${name}.${'[0-9]'.repeat(4)}+([0-9])`)
  for (const draft of globSync(drafts, { cwd: layout.support })) remove(join(layout.support, draft))
  remove(layout.companions)
  pruneEmpty(layout.support, layout.profile)
  remove(layout.hostPointer)
  remove(join(layout.home, SIGN_IN_TOKEN_FILE))
  for (const { name } of record.claims) {
    remove(draftOf(join(layout.modules, name)))
    pruneEmpty(dirname(join(layout.modules, name)), layout.profile)
    pruneEmpty(dirname(join(layout.setAside, name)), layout.state)
  }
  if (record.created.includes('profile')) pruneEmpty(layout.profile, layout.home)
  remove(layout.record)
}
