import { once } from 'node:events'
import { relative } from 'node:path'
import { watch } from 'chokidar'
import { messageOf } from './errors.ts'
import { progress } from './terminal.ts'

/** Long enough to see an editor's write-and-rename as one save. */
const QUIET_MS = 25

/**
 * Calls `onChange` with the paths, relative to `dir`, that changed. Calls never overlap: what changes
 * during one comes in the next.
 */
export async function watchFolder(
  dir: string,
  isIgnored: (path: string) => boolean,
  onChange: (paths: string[]) => Promise<void> | void,
): Promise<AsyncDisposable> {
  const changed = new Set<string>()
  let timer: NodeJS.Timeout | undefined
  let running = Promise.resolve()
  const flush = async (): Promise<void> => {
    const paths = [...changed]
    changed.clear()
    if (paths.length > 0) await onChange(paths)
  }
  const note = (path: string): void => {
    changed.add(relative(dir, path))
    clearTimeout(timer)
    timer = setTimeout(() => {
      running = running.then(flush).catch((error: unknown) => progress(messageOf(error)))
    }, QUIET_MS)
  }
  const ignored = (path: string): boolean => isIgnored(relative(dir, path))
  const watcher = watch(dir, {
    ignored,
    ignoreInitial: true,
    atomic: false,
    followSymlinks: false,
    ignorePermissionErrors: true,
  })
  watcher
    .on('all', (_event, path) => note(path))
    .on('error', (error) => progress(`Cannot watch ${dir}: ${messageOf(error)}`))
  await once(watcher, 'ready')
  return {
    async [Symbol.asyncDispose]() {
      await watcher.close()
      clearTimeout(timer)
      await running
    },
  }
}
