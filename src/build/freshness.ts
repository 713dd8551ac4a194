import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { entryFiles } from '../project/entries.ts'
import type { Package } from '../project/plugin.ts'
import { workspaceOf } from '../project/workspace.ts'
import { failed, unlessBroken } from '../util/errors.ts'
import { digest, jsonText, writeText } from '../util/files.ts'
import { cachePath } from '../util/paths.ts'
import { filesBelow, inputFiles, isNeverRead, namedByCommands, outputFiles } from './inputs.ts'
import { buildVariables } from './variables.ts'

/** What the last good build of a folder read and wrote. */
interface Receipt {
  inputs: string
  outputs: string
  files: string[]
  /** What it was seen to read, with the digest of each. */
  reads: Record<string, string>
  /** The output files that it, or one before it, wrote. */
  written: string[]
  /** The inputs that were written while it ran. */
  touched: string[]
}

/** A larger file is a download, and goes by its size and time. */
const LARGEST_READ = 16 * 2 ** 20
/** Package managers date every file of a tarball before this. */
const PACKED_BEFORE = Date.UTC(1990, 0)

export function contentDigest(files: string[]): string {
  const contentOf = (file: string): string | Buffer => {
    const stats = statSync(file)
    if (stats.isDirectory())
      return readdirSync(file)
        .filter((name) => !isNeverRead(name))
        .toSorted()
        .join('/')
    return !stats.isFile() || stats.size > LARGEST_READ ? `${stats.size} ${stats.mtimeMs}` : readFileSync(file)
  }
  return digest(files.map((file) => digest(file, unlessBroken(() => contentOf(file)) ?? '')).join())
}

function receiptPath(dir: string): string {
  return cachePath('builds', `${digest(dir)}.json`)
}

function readReceipt(dir: string): Receipt | undefined {
  return unlessBroken(() => JSON.parse(readFileSync(receiptPath(dir), 'utf8')))
}

/** The files and folders that a build which is not ours takes in, though no code imports them. */
export function readByBuild(plugin: Package): string[] {
  return [...namedByCommands(plugin), ...Object.keys(readReceipt(plugin.dir)?.reads ?? {})]
}

export function noteBuiltFromSource(dir: string): void {
  if (!existsSync(receiptPath(dir))) writeText(receiptPath(dir), '')
}

export function missingEntry({ dir, manifest }: Package): string | undefined {
  return [...entryFiles(manifest).values()].find((file) => !existsSync(join(dir, file)))
}

/** An unpacked release: it names a build script, but nobody has worked on it, and its output is what users get. */
export function isPrebuilt(plugin: Package): boolean {
  const { dir, manifest } = plugin
  if (manifest.scripts?.build === undefined || missingEntry(plugin) || existsSync(join(dir, '.git'))) return false
  const isAsPacked = (file: string): boolean => statSync(file).mtimeMs < PACKED_BEFORE
  const hasSource = ['src', 'tsconfig.json'].some((name) => existsSync(join(dir, name)))
  if (hasSource) return isAsPacked(join(dir, 'package.json')) && filesBelow(join(dir, 'src')).every(isAsPacked)
  const files = inputFiles(plugin)
  if (existsSync(receiptPath(dir)) || files.some((file) => /(?<!\.d)\.[cm]?tsx?$/.test(file))) return false
  // A copy of a release has lost its dates. Sources in plain JavaScript show by what the build would run on.
  const canBuild =
    namedByCommands(plugin).some((file) => /\.([cm]?js|sh)$/.test(file)) ||
    files.some((file) => /\.config\.[cm]?js$/.test(file))
  return !canBuild || files.every(isAsPacked)
}

/** Tells the files beside the output that no good build has ever written, which are the author's. Before the first, none is known. */
export function isHandWrittenIn({ dir }: Package): (file: string) => boolean {
  const written = readReceipt(dir)?.written
  return (file) => written !== undefined && !written.includes(file)
}

export interface Freshness {
  isFresh: boolean
  /** Call after a good build. It counts for the inputs as they were before, so a save during it is not missed. */
  accept(startedAt: number, read: string[]): void
}

/** Whether the output of a build that is not ours comes from the files that are on disk now. */
export function freshnessOf(plugin: Package): Freshness {
  const { dir } = plugin
  const files = inputFiles(plugin)
  const inputs = digest(
    contentDigest([...files, ...[workspaceOf(dir).lockfile ?? []].flat()]),
    JSON.stringify(buildVariables(plugin, files)),
  )
  const last = readReceipt(dir)
  const before = new Map(Object.keys(last?.reads ?? {}).map((path) => [path, contentDigest([path])]))
  const isAsRead = [...before].every(([path, now]) => now === last?.reads[path])
  return {
    isFresh: last?.inputs === inputs && isAsRead && last.outputs === contentDigest(outputFiles(plugin)),
    accept(startedAt, read) {
      refuseLeftovers(plugin, last?.files.filter((file) => !existsSync(file)) ?? [], startedAt)
      const isWrittenSince = (path: string): boolean => (unlessBroken(() => statSync(path).ctimeMs) ?? 0) >= startedAt
      const known = new Set(files)
      const asRead = (path: string): string =>
        before.get(path) ?? (isWrittenSince(path) && !known.has(path) ? 'unknown' : contentDigest([path]))
      const reads = Object.fromEntries(read.map((path) => [path, asRead(path)]))
      // One that was saved and then undone looks as it did, though the build may have read it between. One that is
      // written during every build is the build's own.
      const touched = files.filter(isWrittenSince)
      const isSure = touched.every((file) => last?.touched?.includes(file))
      const outputs = outputFiles(plugin)
      const written = outputs.filter((file) => last?.written?.includes(file) || isWrittenSince(file))
      writeText(
        receiptPath(dir),
        jsonText({
          inputs: isSure ? inputs : 'unknown',
          outputs: contentDigest(outputs),
          files,
          reads,
          written,
          touched,
        } satisfies Receipt),
      )
    },
  }
}

/** `tsc` is content when an entry's source is gone, and leaves the old output where it is. */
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
