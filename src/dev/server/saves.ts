import { type Watcher, watchFolders } from '../../util/watch.ts'
import type { ProjectFiles } from './changes.ts'

/** Tells of saves to a project's files, and starts anew when those have come to be others. */
export class Saves implements AsyncDisposable {
  readonly #fallback: string[]
  readonly #onSave: (paths: string[]) => void
  #files: ProjectFiles | undefined
  #watching: { scope: string; watcher: Watcher } | undefined

  /** Before a project has ever resolved, any change to the `fallback` folders may be the mend. */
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

  /** Resolves once a save that has just been made has been told of. */
  async flush(): Promise<void> {
    await this.#watching?.watcher.flush()
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#watching?.watcher[Symbol.asyncDispose]()
  }
}
