import { type Watcher, watchFolders } from '../../util/watch.ts'
import type { ProjectFiles } from './changes.ts'

/** Reports saves to a project's files. It restarts its watcher when the set of those files changes. */
export class SaveWatcher implements AsyncDisposable {
  readonly #fallback: string[]
  readonly #onSave: (paths: string[]) => void
  #files: ProjectFiles | undefined
  #watching: { scope: string; watcher: Watcher } | undefined

  /** The `fallback` folders are watched until the project first resolves, since any change there may repair it. */
  constructor(fallback: string[], onSave: (paths: string[]) => void) {
    this.#fallback = fallback
    this.#onSave = onSave
  }

  async follow(files: ProjectFiles | undefined): Promise<void> {
    this.#files = files
    const before = this.#watching
    const scope = files?.scope ?? ''
    if (before?.scope === scope) return
    const isWatched = (path: string): boolean => this.#files?.isWatched(path) ?? !/\/(node_modules|\.git)$/.test(path)
    this.#watching = { scope, watcher: await watchFolders(files?.folders ?? this.#fallback, isWatched, this.#onSave) }
    await before?.watcher[Symbol.asyncDispose]()
  }

  /** Resolves once any pending save has been reported. */
  async flush(): Promise<void> {
    await this.#watching?.watcher.flush()
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#watching?.watcher[Symbol.asyncDispose]()
  }
}
