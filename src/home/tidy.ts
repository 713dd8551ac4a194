import { type Row, parseRows } from '../dsh/rows.ts'
import { canonicalJson } from '../util/canonical.ts'
import { digest, readText } from '../util/files.ts'
import { withProvidersMovedOut } from './added-providers.ts'
import { rowsInBlock, withBlock, withoutMarkers } from './block.ts'
import { MODELS_ROW } from './description.ts'
import type { InstallRecord } from './record.ts'
import { deleteRows } from './set-aside.ts'

export function rowDigest(row: Row): string {
  return digest(canonicalJson(row))
}

/** That row stays ours, and goes at uninstall, whatever the user has changed in our own providers. */
export function hasEditedModelsRow(path: string, record: InstallRecord): boolean {
  const rows = parseRows(readText(path) ?? '', path)
  return rows.some((row) => row.id === MODELS_ROW && !record.blockRows.includes(rowDigest(row)))
}

/**
 * Puts a block right that someone has worked on, as a newer host's settings page does: rows added or
 * changed between the markers are the user's and move out, and ours move back in if the markers are gone.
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
  const digests = ours.map(rowDigest)
  const theirs = deleteRows(withoutMarkers(text, path), (row) => digests.includes(rowDigest(row)), path)
  return withBlock(theirs, ours.length > 0 ? ours : [{ id: MODELS_ROW }], path)
}
