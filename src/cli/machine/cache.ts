import { type CacheFolder, cacheFolders } from '../../doctor/cache.ts'
import { stopWaitingHosts } from '../../runtime/pool/registry.ts'
import { waitingHosts } from '../../runtime/pool/pool.ts'
import { remove } from '../../util/files.ts'
import { type OutputFlags, printResult } from '../output.ts'

export default async function (flags: OutputFlags & { all?: boolean }, command: { name(): string }): Promise<void> {
  const folders = cacheFolders()
  const waiting = waitingHosts()
  const hosts = waiting.map(({ hostVersion, pid }) => ({ hostVersion, pid }))
  if (command.name() === 'list') {
    return printResult(flags, { folders, waitingHosts: hosts }, [
      ...folders.map(lineOf),
      ...hosts.map(({ hostVersion, pid }) => `Process ${pid} waits to boot DSH ${hostVersion}.`),
      `${mebibytes(folders)} in all.`,
    ])
  }
  await stopWaitingHosts(waiting)
  const removed = folders.filter(({ kind }) => flags.all || kind !== 'download')
  const kept = folders.filter((folder) => !removed.includes(folder))
  for (const { path } of removed) remove(path)
  printResult(flags, { removed, kept, endedHosts: hosts }, [
    ...removed.map(lineOf),
    `Removed ${mebibytes(removed)}.`,
    kept.length > 0 && `Kept ${mebibytes(kept)} of downloads, which your homes may link to. --all removes those too.`,
    removed.some(({ kind }) => kind === 'download') && 'Run "dsh-dev install" again for each home that used them.',
  ])
}

function mebibytes(folders: CacheFolder[]): string {
  return `${(folders.reduce((sum, { bytes }) => sum + bytes, 0) / 2 ** 20).toFixed(1)} MiB`
}

function lineOf(folder: CacheFolder): string {
  return `${mebibytes([folder]).padStart(11)}  ${folder.path}: ${folder.holds}`
}
