import { existsSync, globSync, readFileSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { entryFiles, isOutput } from '../project/entries.ts'
import type { Package } from '../project/plugin.ts'
import { workspaceOf } from '../project/workspace.ts'
import { failed, unlessBroken } from '../util/errors.ts'
import { digest, jsonText, writeText } from '../util/files.ts'
import { cachePath } from '../util/paths.ts'
import { repositoryFiles, repositoryOf } from './git.ts'
import { filesBelow, namedFiles, outputFiles, packageFiles, withLocalPackages } from './inputs.ts'

/** What the last good build of a folder started from, and what it left. */
interface Receipt {
  /** Absent where the inputs are not known. */
  inputs?: string | undefined
  outputs: string
  /** The command, or the run of the tests, that it was part of. */
  run?: string | undefined
  /** The package's own files. */
  files: string[]
}

/** These differ between two commands of one shell, or between the workers of one run of the tests. */
const PER_PROCESS = /^(_|OLDPWD|SHLVL|VITEST_(POOL|WORKER)_ID|TEST_(WORKER|PARALLEL)_INDEX)$/

/** Changes whenever one of the files is written, even with the bytes that it had. No file is read. */
function stampOf(files: string[]): string {
  const stamps = files.map((file) => {
    const stats = unlessBroken(() => statSync(file))
    return `${file} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`
  })
  return digest(stamps.join('\n'))
}

/**
 * A build that is not ours cannot be asked what it reads, so everything counts: each file of the repository that git
 * does not ignore, and the environment. Outside a repository there is no such list.
 */
function inputsOf(plugin: Package): string | undefined {
  const packages = withLocalPackages([plugin])
  const roots = [...new Set(packages.map(({ dir }) => repositoryOf(dir)))]
  const listings = roots.map((root) => root && repositoryFiles(root))
  if (!listings.every((listed) => Array.isArray(listed))) return undefined
  const ofRepositories = listings
    .flat()
    .flatMap((path) => filesBelow(path, (below) => /\/(node_modules|\.git)\/$/.test(below)))
  // What builds often read though git ignores it, or though it is outside the repository.
  const others = packages.flatMap((one) => {
    const { root, lockfile = [] } = workspaceOf(one.dir)
    const envFiles = [one.dir, root].flatMap((dir) => globSync('.env*', { cwd: dir }).map((name) => join(dir, name)))
    return [lockfile, envFiles, namedFiles(one), outputFiles(one)].flat()
  })
  const files = [...ofRepositories, ...others].filter((file) => !isOutput(relative(plugin.dir, file), plugin.manifest))
  const variables = Object.entries(process.env).filter(([name]) => !PER_PROCESS.test(name))
  return digest(stampOf(files), JSON.stringify(variables.toSorted()), process.version)
}

function receiptPath(dir: string): string {
  return cachePath('builds', `${digest(dir)}.json`)
}

function readReceipt(dir: string): Receipt | undefined {
  return unlessBroken(() => JSON.parse(readFileSync(receiptPath(dir), 'utf8')))
}

export function noteBuiltFromSource(dir: string): void {
  if (!existsSync(receiptPath(dir))) writeText(receiptPath(dir), '')
}

export function hasBeenBuilt(dir: string): boolean {
  return existsSync(receiptPath(dir))
}

export function missingEntry({ dir, manifest }: Package): string | undefined {
  return [...entryFiles(manifest).values()].find((file) => !existsSync(join(dir, file)))
}

export interface Freshness {
  isFresh: boolean
  /**
   * Call after a good build. It records the inputs as they were before it, so a save during the build is not missed.
   */
  accept(startedAt: number): void
}

/** Whether the output of a build that is not ours comes from the files that are on disk now, or from this `run`. */
export function freshnessOf(plugin: Package, run: string | undefined): Freshness {
  const last = readReceipt(plugin.dir)
  const isAsBuilt = last?.outputs === stampOf(outputFiles(plugin))
  if (isAsBuilt && run !== undefined && last.run === run) return { isFresh: true, accept() {} }
  const inputs = inputsOf(plugin)
  const isFresh = isAsBuilt && inputs !== undefined && last.inputs === inputs
  const save = (files: string[]): void => {
    const receipt: Receipt = { inputs, outputs: stampOf(outputFiles(plugin)), run, files }
    writeText(receiptPath(plugin.dir), jsonText(receipt))
  }
  // The run is noted, so that a file which one of its tests writes, such as a tape, triggers no build under the others.
  if (isFresh && run !== undefined) save(last.files)
  return {
    isFresh,
    accept(startedAt) {
      refuseLeftovers(plugin, last?.files.filter((file) => !existsSync(file)) ?? [], startedAt)
      save(packageFiles(plugin))
    },
  }
}

/** `tsc` succeeds even if an entry's source is gone, and leaves the old output in place. */
function refuseLeftovers({ dir, manifest }: Package, gone: string[], startedAt: number): void {
  const stem = (path: string): string => path.replace(/^[^/]+\//, '').replace(/\.\w+$/, '')
  for (const entry of entryFiles(manifest).values()) {
    const source = gone.map((file) => relative(dir, file)).find((path) => stem(path) === stem(entry))
    if (source && (statSync(join(dir, entry), { throwIfNoEntry: false })?.ctimeMs ?? Infinity) < startedAt)
      throw failed(
        'BUILD_FAILED',
        `${entry} is left over from ${source}, which is gone.`,
        'Correct package.json, or bring the source back.',
      )
  }
}
