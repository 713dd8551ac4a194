import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { unlessBroken } from '../../util/errors.ts'
import { writeText } from '../../util/files.ts'
import { type Change, pruneEmpty } from './changes.ts'
import type { HomeLayout } from '../layout.ts'
import { isEditedSupportFile } from '../support-bundle.ts'

/** The name in a backup of each file that can hold the user's text, by its path. */
function usersFiles(layout: HomeLayout): Record<string, string> {
  return {
    [layout.patch]: basename(layout.patch),
    [layout.manifest]: basename(layout.manifest),
    [layout.homePatch]: 'home.cordis.patch.yml',
  }
}

/** Saves the files that `changes` will rewrite into a new timestamped folder, if there are any. */
export function backUp(layout: HomeLayout, changes: Change[]): string | undefined {
  const names = { ...usersFiles(layout), [layout.record]: basename(layout.record) }
  const stamp = join(layout.backups, new Date().toISOString().replaceAll(':', '-'))
  let folder = stamp
  for (let count = 2; existsSync(folder); count++) folder = `${stamp}-${count}`
  for (const change of changes.toReversed()) {
    if (change.kind !== 'text' || change.before === undefined || !existsSync(change.path)) continue
    const isEdited = dirname(change.path) === layout.support && isEditedSupportFile(change.path)
    const name = isEdited ? `support.${basename(change.path)}` : names[change.path]
    if (name) writeText(join(folder, name), change.before, 0o600)
  }
  return existsSync(folder) ? folder : undefined
}

/** Removes each backed-up file that is byte for byte the file as it stands. Any other may be the last copy of an edit. */
export function removeNeedlessBackups(layout: HomeLayout): void {
  for (const name of unlessBroken(() => readdirSync(layout.backups)) ?? []) {
    const folder = join(layout.backups, name)
    for (const [path, copy] of Object.entries(usersFiles(layout))) {
      const isSame = unlessBroken(() => readFileSync(path).equals(readFileSync(join(folder, copy))))
      if (isSame) rmSync(join(folder, copy))
    }
    pruneEmpty(folder, layout.state)
  }
}
