import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { watch } from 'chokidar'
import { progress } from '../report/terminal.ts'
import { messageOf } from './errors.ts'

/** Long enough to see an editor's write-and-rename as one save. */
const QUIET_MS = 25

export interface Watcher extends AsyncDisposable {
  /** Resolves once a save that has just been made has been passed on. */
  flush(): Promise<void>
}

/** Calls `onChange` with the paths below `dirs` that changed. */
export async function watchFolders(
  dirs: string[],
  isWatched: (path: string) => boolean,
  onChange: (paths: string[]) => void,
): Promise<Watcher> {
  const changed = new Set<string>()
  let timer: NodeJS.Timeout | undefined
  const flush = (): void => {
    const paths = [...changed]
    changed.clear()
    try {
      onChange(paths)
    } catch (error) {
      progress(messageOf(error))
    }
  }
  const ignored = (path: string): boolean => !dirs.includes(path) && !isWatched(path)
  const watcher = watch(dirs, { ignored, ignoreInitial: true, atomic: false, ignorePermissionErrors: true })
  watcher
    .on('all', (_event, path) => {
      changed.add(path)
      clearTimeout(timer)
      timer = setTimeout(flush, QUIET_MS)
    })
    .on('error', (error) => progress(`Cannot watch ${dirs.join(', ')}: ${messageOf(error)}`))
  await once(watcher, 'ready')
  return {
    async flush() {
      do await sleep(QUIET_MS)
      while (changed.size > 0)
    },
    async [Symbol.asyncDispose]() {
      await watcher.close()
      // Pending changes are passed on, so that none is lost when a new watcher replaces this one.
      if (changed.size > 0) flush()
      clearTimeout(timer)
    },
  }
}
