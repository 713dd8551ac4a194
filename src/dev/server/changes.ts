import { existsSync, statSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import {
  contentDigest,
  isNeverRead,
  isSeldomRead,
  namedFiles,
  outputFiles,
  withLocalPackages,
} from '../../build/inputs.ts'
import { CONFIG_FILES } from '../../project/config-file.ts'
import { entryFiles, isOutput } from '../../project/entries.ts'
import type { Package } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import { workspaceOf } from '../../project/workspace.ts'
import { isInside } from '../../util/paths.ts'
import { BuildInputs, hasOtherBuild } from './build-inputs.ts'

/** Only code triggers a reload. Otherwise a plugin that writes a log in its own folder would reload for ever. */
const CODE = /\.([cm]?[jt]sx?|s?css|less|html|vue|svelte)$|(^|\/)(tsconfig[^/]*\.json|src\/.*)$/

export interface Reaction {
  /** `reload` is for output that someone else has built, and for data. */
  step: 'restart' | 'build' | 'reload'
  files: string[]
  /** No code has changed, only files that the build may read. Reload only if the build changes its output. */
  isOnlyForBuild?: boolean
}

/** Tracks a project's files and their digests, so that only real changes trigger work, and its own builds do not. */
export class ProjectFiles {
  /** The plugins, and the local libraries that they depend on. */
  readonly packages: Package[]
  readonly #configuration: string[]
  readonly #digests = new Map<string, string>()
  /** Files that code names by a relative path, wherever they are. */
  #named = new Set<string>()
  readonly buildInputs: BuildInputs

  /** What the host has read or written in the packages, as data. */
  readonly #used = { read: new Set<string>(), write: new Set<string>() }

  constructor({ dir, local }: Project) {
    this.packages = withLocalPackages(local)
    this.buildInputs = new BuildInputs(this.packages)
    const dirs = [dir, ...this.packages.map((one) => one.dir)]
    this.#configuration = [
      ...dirs.flatMap((folder) => ['package.json', ...CONFIG_FILES].map((name) => join(folder, name))),
      ...dirs.map((folder) => join(workspaceOf(folder).root, 'pnpm-workspace.yaml')),
      ...local.flatMap((plugin) => plugin.patchFiles.map((name) => join(plugin.dir, name))),
    ]
    this.survey()
  }

  /** Call after a build: the source may name other files now. */
  survey(): void {
    this.#named = new Set(this.packages.flatMap(namedFiles))
  }

  /** Notes that the host has read or written a file. Returns whether the watcher must restart to see it. */
  noteUse(path: string, access: 'read' | 'write'): boolean {
    const wasWatched = this.isWatched(path)
    this.#used[access].add(path)
    return !wasWatched && this.isWatched(path)
  }

  /** A file that the host reads and never writes, such as a skill or a preset. What it writes is the plugin's state. */
  #isData(file: string): boolean {
    const { read, write } = this.#used
    return (
      (read.has(file) || read.has(dirname(file))) &&
      !write.has(file) &&
      !write.has(dirname(file)) &&
      !this.#isOutput(file)
    )
  }

  /** The folders to watch: those of the packages, whole, and of each file outside them. */
  get folders(): string[] {
    return [
      ...new Set([...this.packages.map(({ dir }) => dir), ...this.buildInputs.roots, ...this.#outside.map(dirname)]),
    ]
  }

  /** A key for the set of watched paths. When it changes, the watcher must restart. */
  get scope(): string {
    const files = [...this.#named, ...this.#used.read].filter((file) => !this.#isAlwaysWatched(file))
    return JSON.stringify([this.folders, files])
  }

  /** What a reload has to load again, beside the packages. */
  get namedOutside(): string[] {
    return [...this.#named].filter((file) => !this.packageOf(file))
  }

  get #outside(): string[] {
    return [...this.#named, ...this.#configuration].filter((file) => !this.packageOf(file))
  }

  packageOf(path: string): Package | undefined {
    return this.packages.filter(({ dir }) => isInside(dir, path)).toSorted((a, b) => b.dir.length - a.dir.length)[0]
  }

  isWatched(path: string): boolean {
    const dir = this.packageOf(path)?.dir
    const relativePath = dir === undefined ? undefined : relative(dir, path)
    if (relativePath !== undefined && isNeverRead(relativePath)) return false
    return (
      this.#isAlwaysWatched(path) ||
      this.#isData(path) ||
      this.#isBuiltFrom(path) ||
      [...this.#named, ...this.#configuration, ...this.#used.read].some((file) => `${file}/`.startsWith(`${path}/`)) ||
      (relativePath === undefined && CODE.test(path))
    )
  }

  #isAlwaysWatched(path: string): boolean {
    const dir = this.packageOf(path)?.dir
    return dir !== undefined && !isSeldomRead(relative(dir, path)) && !isSeldomRead(`${relative(dir, path)}/`)
  }

  hasInput(paths: string[]): boolean {
    return paths.some((file) => this.#configuration.includes(file) || this.#isInput(file))
  }

  #isBuiltFrom(file: string): boolean {
    return this.buildInputs.has(file) && !this.#used.write.has(file)
  }

  #isCode(file: string): boolean {
    const dir = this.packageOf(file)?.dir
    return this.#named.has(file) || (dir !== undefined && CODE.test(relative(dir, file)))
  }

  #isInput(file: string): boolean {
    return !this.#isOutput(file) && (this.#isCode(file) || this.#isBuiltFrom(file))
  }

  /**
   * Call as soon as a file is saved. The running build may read an edit that is undone before it is handled, and that
   * must still count as a change.
   */
  noteSave(paths: string[]): void {
    for (const path of paths.filter((one) => this.#isInput(one) && this.#digests.has(one)))
      if (this.#digests.get(path) !== contentDigest([path])) this.#digests.set(path, 'saved since')
  }

  /** Whether the host may load this file itself. It loads only the output of a package whose host code we bundle. */
  reachesHost(file: string): boolean {
    const owner = this.packageOf(file)
    if (!owner || hasOtherBuild(owner) || this.#isData(file)) return true
    const entries = [...entryFiles(owner.manifest)].filter(([subpath]) => subpath !== './client')
    return !owner.manifest.scripts?.build || entries.some(([, entry]) => !isOutput(entry, owner.manifest))
  }

  /** What these changes call for. A save that changed nothing calls for nothing. */
  reactionTo(paths: string[], isBroken: boolean): Reaction | undefined {
    const files = this.#changed(paths).filter(
      (file) => this.#isCode(file) || !this.buildInputs.isWrittenByEveryBuild(file),
    )
    if (!files.every((file) => this.#isCode(file))) this.buildInputs.refreshIgnored()
    if (files.some((file) => this.#configuration.includes(file))) return { step: 'restart', files }
    const data = files.filter((file) => this.#isData(file) && !this.#isCode(file))
    // A host reads a preset once.
    if (data.some((file) => /\.ya?ml$/.test(file))) return { step: 'restart', files }
    const outputs = [...files.filter((file) => this.#isOutput(file)), ...data]
    // A file that the failed build could not find may exist now.
    if (isBroken) this.survey()
    const inputs = files.filter((file) => this.#isInput(file))
    const isOnlyForBuild = outputs.length === 0 && !inputs.some((file) => this.#isCode(file))
    if (inputs.length > 0) return { step: 'build', files: [...inputs, ...outputs], isOnlyForBuild }
    return outputs.length > 0 ? { step: 'reload', files: outputs } : undefined
  }

  /** The output files that a build has changed. */
  changedOutputs(): string[] {
    const known = [...this.#digests.keys()].filter((file) => this.#isOutput(file))
    return this.#changed([...new Set([...known, ...this.packages.flatMap(outputFiles)])])
  }

  #isOutput(file: string): boolean {
    const owner = this.packageOf(file)
    return owner !== undefined && isOutput(relative(owner.dir, file), owner.manifest)
  }

  #changed(paths: string[]): string[] {
    return paths.filter((path) => {
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return false
      const before = this.#digests.get(path)
      const now = existsSync(path) ? contentDigest([path]) : 'gone'
      this.#digests.set(path, now)
      // A build's temporary file, which came and went, is no change.
      return now !== before && !(now === 'gone' && before === undefined && this.#isOutput(path))
    })
  }
}
