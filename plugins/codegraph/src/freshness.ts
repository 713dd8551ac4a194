import { codegraph } from './cli.ts'
import type { Workspace } from './workspace.ts'

/** Brings the index up to date. A session that may not write gets a warning to put ahead of its answer, if one is due. */
export async function catchUp({ path, isReadOnly }: Workspace, signal: AbortSignal): Promise<string> {
  if (!isReadOnly) return codegraph(['sync', '--quiet', path], path, signal).then(() => '')
  const { added, modified, removed } = JSON.parse(await codegraph(['status', '--json'], path, signal)).pendingChanges
  return added + modified + removed === 0
    ? ''
    : `The index is out of date, and this session is read-only: ${added} files were added, ${modified} modified and ${removed} removed. Read the files to be sure.\n\n`
}
