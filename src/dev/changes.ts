import { readFileSync, readdirSync, statSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { entryFiles } from '../plugin/entries.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { CONFIG_FILE } from '../support/config-file.ts'
import { digest } from '../support/files.ts'

/** Other programs' folders, tests, and what editors leave beside a file as they save it. */
const IGNORED =
  /(^|\/)(node_modules|\.[^/]+)(\/|$)|^(tests?|reports|coverage|vendor)(\/|$)|(~|\.sw[px]|\.tmp|(^|\/)4913|\.(js|map)\.\d+)$/

/** Outside `src/`, only code counts: a plugin that writes a log or data file must not reload itself for ever. */
const CODE = /\.([cm]?[jt]sx?|css|html)$|(^|\/)tsconfig[^/]*\.json$/

export function isIgnored(path: string): boolean {
  return IGNORED.test(path)
}

/** What a batch of changed files calls for. */
export type Reaction = 'restart' | 'build' | 'reload' | 'nothing'

export function reactionTo(paths: string[], plugin: Plugin | undefined): Reaction {
  if (!plugin) return 'restart'
  const configuration = ['package.json', CONFIG_FILE, relative(plugin.dir, plugin.patchPath)]
  if (paths.some((path) => configuration.includes(path))) return 'restart'
  const isOutput = (path: string): boolean =>
    outputFolders(plugin).some((folder) => `${path}/`.startsWith(`${folder}/`))
  const isSource = (path: string): boolean => !isOutput(path) && (path.startsWith('src/') || CODE.test(path))
  if (paths.some(isSource)) return 'build'
  return paths.some(isOutput) ? 'reload' : 'nothing'
}

function outputFolders({ manifest }: Plugin): string[] {
  if (!manifest.scripts?.build) return []
  return [
    ...new Set(
      [...entryFiles(manifest).values()].map((file) => (dirname(file) === '.' ? file : (file.split('/')[0] ?? ''))),
    ),
  ]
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
    return this.changed(outputFolders(plugin).flatMap(below))
  }

  #read(path: string): string {
    try {
      return statSync(join(this.#dir, path)).isDirectory() ? 'folder' : digest(readFileSync(join(this.#dir, path)))
    } catch {
      return 'gone'
    }
  }
}
