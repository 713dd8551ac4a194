import { chmodSync, cpSync, existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Package } from '../project/plugin.ts'
import { progress } from '../report/terminal.ts'
import { unlessBroken } from '../util/errors.ts'
import { digest, remove } from '../util/files.ts'
import { cachePath, isInside } from '../util/paths.ts'
import { isHandWrittenIn } from './freshness.ts'
import { inputFiles, outputFiles } from './inputs.ts'

/**
 * Runs a plugin's own scripts. A clean build deletes before it compiles, so if they fail, or are interrupted, the
 * output is put back as it was, and so is any other file that is gone. What they had written is kept in the cache.
 */
export async function withoutHarm<T>(plugins: Package[], work: () => Promise<T>): Promise<T> {
  const outputs = (): string[] =>
    plugins.flatMap((plugin) => [
      ...outputFiles(plugin),
      ...globSync('*.tsbuildinfo', { cwd: plugin.dir }).map((name) => join(plugin.dir, name)),
    ])
  // Not src/: a file that goes from there meanwhile was deleted by the author.
  const others = plugins.flatMap((plugin) =>
    inputFiles(plugin).filter((file) => isInside(plugin.dir, file) && !isInside(join(plugin.dir, 'src'), file)),
  )
  const before = new Set(outputs())
  const saved = saveFiles([...before, ...others])
  try {
    return await work()
  } catch (error) {
    const owners = plugins.map((plugin) => ({ dir: plugin.dir, isAuthors: isHandWrittenIn(plugin) }))
    const isHandWritten = (file: string): boolean =>
      before.has(file) &&
      !file.endsWith('.tsbuildinfo') &&
      owners.some(({ dir, isAuthors }) => isInside(dir, file) && isAuthors(file))
    const changed = outputs().filter((file) => !saved.isUnchanged(file) && !isHandWritten(file))
    const aside = cachePath('builds/failed', digest(...plugins.map(({ dir }) => dir)))
    if (changed.length > 0) remove(aside)
    for (const file of changed) {
      cpSync(file, join(aside, file), { dereference: true })
      remove(file)
    }
    if (changed.some((file) => before.has(file)))
      progress(`The output is back as it was. What was written meanwhile is in ${aside}`)
    saved.restore((file) => !existsSync(file))
    throw error
  }
}

export interface SavedFiles {
  isUnchanged(file: string): boolean
  textOf(file: string): string | undefined
  restore(isWanted: (file: string) => boolean): void
}

export function saveFiles(files: string[]): SavedFiles {
  const saved = new Map(
    files.flatMap(
      (file) => unlessBroken(() => [[file, { bytes: readFileSync(file), mode: statSync(file).mode }] as const]) ?? [],
    ),
  )
  return {
    isUnchanged: (file) => existsSync(file) && (saved.get(file)?.bytes.equals(readFileSync(file)) ?? false),
    textOf: (file) => saved.get(file)?.bytes.toString(),
    restore(isWanted) {
      for (const [file, { bytes, mode }] of saved) {
        if (!isWanted(file)) continue
        mkdirSync(dirname(file), { recursive: true })
        writeFileSync(file, bytes)
        chmodSync(file, mode)
      }
    },
  }
}
