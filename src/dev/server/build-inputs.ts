import { statSync } from 'node:fs'
import { relative } from 'node:path'
import { OWN_BUILD } from '../../build/dependencies.ts'
import { ignoredIn, repositoryOf } from '../../build/git.ts'
import { isNeverRead } from '../../build/inputs.ts'
import type { Package } from '../../project/plugin.ts'
import { workspaceOf } from '../../project/workspace.ts'
import { isInside } from '../../util/paths.ts'

/** Every run of the tests writes these anew. */
const RESULTS = /(^|\/)(reports|coverage|test-results)(\/|$)/

const ENV_FILE = /(^|\/)\.env[^/]*$/

export function hasOtherBuild({ manifest }: Package): boolean {
  return (manifest.scripts?.build ?? OWN_BUILD) !== OWN_BUILD
}

/**
 * What a build that is not ours may read: any file of its repository, or else its package, that git does not ignore,
 * and the lockfile and `.env` files in any case.
 */
export class BuildInputs {
  readonly roots: string[]
  readonly #lockfiles: string[]
  #ignored: ((path: string) => boolean)[] = []
  /** When each of the last builds began and ended. */
  #builds: { from: number; to: number }[] = []
  readonly #changedAt = new Map<string, number>()

  constructor(packages: Package[]) {
    this.roots = [...new Set(packages.filter(hasOtherBuild).map(({ dir }) => repositoryOf(dir) ?? dir))]
    this.#lockfiles = packages.flatMap(({ dir }) => workspaceOf(dir).lockfile ?? [])
    this.refreshIgnored()
  }

  /** Call when there are new files. */
  refreshIgnored(): void {
    this.#ignored = this.roots.map(ignoredIn)
  }

  has(path: string): boolean {
    return this.roots.some((root, at) => {
      const relativePath = relative(root, path)
      return (
        isInside(root, path) &&
        !isNeverRead(relativePath) &&
        !RESULTS.test(relativePath) &&
        (ENV_FILE.test(relativePath) || this.#lockfiles.includes(path) || !this.#ignored[at]?.(path))
      )
    })
  }

  noteBuild(from: number): void {
    this.#builds = [...this.#builds.slice(-1), { from, to: Date.now() }]
  }

  /**
   * Whether each of the last two builds changed the file. It must then trigger no further build, or builds would never
   * end. Call once for each change.
   */
  isWrittenByEveryBuild(file: string): boolean {
    const previous = this.#changedAt.get(file) ?? 0
    const latest = statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0
    this.#changedAt.set(file, latest)
    return [previous, latest].every((time, at) => {
      const build = this.#builds[at]
      return build !== undefined && build.from <= time && time <= build.to + 1
    })
  }
}
