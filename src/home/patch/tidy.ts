import { type Row, parseRows } from '../../host/rows.ts'
import { canonicalJson } from '../../util/canonical.ts'
import { digest, readText } from '../../util/files.ts'
import { withProvidersMovedOut } from './added-providers.ts'
import { rowsInBlock, withBlock, withoutMarkers } from './block.ts'
import { MODELS_ROW } from '../description.ts'
import type { InstallRecord } from '../plan/record.ts'
import { deleteRows } from './set-aside.ts'

export function rowDigest(row: Row): string {
  return digest(canonicalJson(row))
}

/** Whether taking our rows out of the patch would take anything of the user's too: a value in them, or a comment. */
export function hasEditedBlock(path: string, record: InstallRecord): boolean {
  const text = readText(path) ?? ''
  const rows = rowsInBlock(text, path)
  const isAsWritten = rows.every((row) => record.blockRows.includes(rowDigest(row)))
  return rows.length > 0 ? !isAsWritten || withBlock(text, rows, path) !== text : text.includes(MODELS_ROW)
}

/**
 * Repairs a block that someone has edited, as a newer host's settings page does. Rows that were added or changed
 * between the markers are the user's, and move out. If the markers are gone, our rows get new ones.
 */
export function withTidyBlock(text: string, record: InstallRecord | undefined, path: string): string {
  return withProvidersMovedOut(withRowsSorted(text, record, path), path)
}

function withRowsSorted(text: string, record: InstallRecord | undefined, path: string): string {
  const isOurs = (row: Row): boolean => row.id === MODELS_ROW || (record?.blockRows.includes(rowDigest(row)) ?? true)
  const inBlock = rowsInBlock(text, path)
  const hasLostMarkers = record !== undefined && inBlock.length === 0 && parseRows(text, path).some(isOurs)
  if (inBlock.every(isOurs) && !hasLostMarkers) return text
  // Outside a block that is still there, even a row of our id is the user's.
  const ours = (hasLostMarkers ? parseRows(text, path) : inBlock).filter(isOurs)
  // Only the first match of each is deleted, since the user may have an identical row.
  const digests = parseRows(text, path).map(rowDigest)
  const places = ours.map((row) => digests.indexOf(rowDigest(row)))
  const theirs = deleteRows(withoutMarkers(text, path), places, path)
  return withBlock(theirs, ours.length > 0 ? ours : [{ id: MODELS_ROW }], path)
}
