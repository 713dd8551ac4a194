import { readFileSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from '../plugin/plugin.ts'
import { isOutput, isSource, outputFolders } from '../plugin/source.ts'
import { CONFIG_FILE } from '../support/config-file.ts'
import { digest } from '../support/files.ts'

/** What a batch of changed files calls for. */
export type Reaction = 'restart' | 'build' | 'reload' | 'nothing'

export function reactionTo(paths: string[], plugin: Plugin | undefined): Reaction {
  if (!plugin) return 'restart'
  const configuration = ['package.json', CONFIG_FILE, ...plugin.patchFiles]
  if (paths.some((path) => configuration.includes(path))) return 'restart'
  if (paths.some((path) => isSource(path, plugin.manifest))) return 'build'
  return paths.some((path) => isOutput(path, plugin.manifest)) ? 'reload' : 'nothing'
}

/** Remembers what files held, so that dev's own build, and a save that changed nothing, set nothing off. */
export class SeenFiles {
  readonly #dir: string
  readonly #digests = new Map<string, string>()

  constructor(dir: string) {
    this.#dir = dir
  }

  /** Those of `paths` that differ from when they were last seen. */
  changed(paths: string[]): string[] {
    return paths.filter((path) => {
      const [before, now] = [this.#digests.get(path), this.#read(path)]
      this.#digests.set(path, now)
      return now !== before && now !== 'folder'
    })
  }

  /** The plugin's output files that a build has changed. */
  changedOutputs(plugin: Plugin): string[] {
    const below = (path: string): string[] => {
      return this.#read(path) === 'folder'
        ? readdirSync(join(this.#dir, path)).flatMap((name) => below(join(path, name)))
        : [path]
    }
    return this.changed(outputFolders(plugin.manifest).flatMap(below))
  }

  #read(path: string): string {
    try {
      return statSync(join(this.#dir, path)).isDirectory() ? 'folder' : digest(readFileSync(join(this.#dir, path)))
    } catch {
      return 'gone'
    }
  }
}
