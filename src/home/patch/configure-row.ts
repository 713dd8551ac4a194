import { parseRows } from '../../host/rows.ts'
import { badInput } from '../../util/errors.ts'
import { readText } from '../../util/files.ts'
import { rowsInBlock, withBlock, withoutBlock } from './block.ts'
import { applyChanges, textChange } from '../plan/changes.ts'
import type { HomeLayout } from '../layout.ts'
import { backUp } from '../plan/backups.ts'
import { lockHome } from '../plan/ownership.ts'
import { setAside } from './set-aside.ts'

export interface RowSetup {
  /** The name on the block's markers: letters and hyphens. */
  owner: string
  id: string
  /** Gets the config that the row has now, and returns the new one. */
  configure(current: Record<string, unknown>): Record<string, unknown>
  adoptExisting: boolean
}

/** For a plugin's own set-up command: keeps one row's config in a managed block, with a lock and a backup. */
export async function configureRow(
  layout: HomeLayout,
  setup: RowSetup,
): Promise<{ changed: boolean; backup: string | undefined }> {
  const { owner, id } = setup
  const path = layout.patch
  await using _lock = await lockHome(layout)
  const text = readText(path)
  if (text === undefined)
    throw badInput('NO_PROFILE', `${path} does not exist.`, 'Add the plugin to the web profile first.')
  const inBlock = rowsInBlock(text, path, owner)
  if (inBlock.some((row) => row.id !== id)) {
    throw badInput(
      'ROW_IN_BLOCK',
      `${path} has a row of yours inside the ${owner} block, where it would be lost.`,
      'Move it below the block.',
    )
  }
  if (rowsInBlock(text, path).some((row) => row.id === id)) {
    throw badInput(
      'CLASH',
      `dsh-dev install manages the config of "${id}" in ${path}.`,
      'Change it in dsh-dev.yml, and install again.',
    )
  }
  const handWritten = parseRows(withoutBlock(text, path, owner), path).filter((row) => row.id === id)
  if (handWritten.length > 0 && !setup.adoptExisting) {
    throw badInput(
      'CLASH',
      `${path} already has a hand-written row "${id}".`,
      'Remove it, or pass --adopt-existing to move its values into the block.',
    )
  }
  const adopted = Object.assign({}, ...inBlock, ...handWritten)
  const row = { ...adopted, id, config: setup.configure(adopted.config ?? {}) }
  const cleared =
    handWritten.length > 0
      ? setAside(withoutBlock(text, path, owner), { matches: (other) => other.id === id, kind: 'patches', owner }, path)
      : text
  const changes = textChange(path, text, withBlock(cleared, [row], path, owner))
  const backup = backUp(layout, changes)
  await applyChanges(changes)
  return { changed: changes.length > 0, backup }
}
