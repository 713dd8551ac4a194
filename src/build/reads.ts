import { existsSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Package } from '../project/plugin.ts'
import { workspaceOf } from '../project/workspace.ts'
import { readText, tempFolder } from '../util/files.ts'
import { isInside, packagePath } from '../util/paths.ts'
import { isSeldomRead, neverAnInputOf } from './inputs.ts'

/** Every run of the tests writes these anew, and no build makes its output from them. */
const RESULTS = /^(reports|coverage|test-results)(\/|$)/
const SYSTEM = /^\/(proc|sys|dev|etc|usr)\//

export interface ReadWatch extends Disposable {
  /** To add to the build's environment. */
  env: NodeJS.ProcessEnv
  /** The files that its Node processes have read and the folders that they have listed, apart from `src/`. */
  paths(): string[]
}

/** Finds the inputs that no file names, because the build computes their paths. */
export function watchReads(plugin: Package): ReadWatch {
  const folder = tempFolder()
  const log = join(folder.path, 'log')
  const spy = pathToFileURL(packagePath('dist/build/read-spy.js'))
  return {
    env: { DSH_DEV_BUILD_LOG: log, NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import ${spy.href}` },
    paths() {
      const lines = readText(log, 64)?.trimEnd().split('\n') ?? []
      const processes = lines.map((line): Record<'read' | 'write', string[]> => JSON.parse(line))
      const read = new Set(processes.flatMap((one) => one.read))
      for (const written of processes.flatMap((one) => one.write)) read.delete(written)
      const { root } = workspaceOf(plugin.dir)
      const sources = [...read].filter((path) => isSource(path, plugin, root))
      // Many tools list the package's own folder. That matters only to one that goes on to read its documents.
      const listsDocuments =
        read.has(plugin.dir) && sources.some((path) => /^[^/]*\.md$/.test(relative(plugin.dir, path)))
      return listsDocuments ? [...sources, plugin.dir] : sources
    },
    [Symbol.dispose]: folder[Symbol.dispose],
  }
}

function isSource(path: string, plugin: Package, root: string): boolean {
  const { dir } = plugin
  const way = relative(dir, path)
  if (isInside(path, dir) || neverAnInputOf(plugin)(path)) return false
  if (isInside(dir, path)) {
    if (RESULTS.test(way) || (/^src(\/|$)/.test(way) && !isSeldomRead(`${way}/`))) return false
    // All that is in another folder is an input as it is.
    return !statSync(path, { throwIfNoEntry: false })?.isDirectory() || isSeldomRead(`${way}/`)
  }
  // Outside the workspace, tools read their own code, caches and settings.
  const isToolsOwn = SYSTEM.test(path) || /(^|\/)\.[^./]/.test(way) || isInside(packagePath(), path)
  return existsSync(path) && (isInside(root, path) || !isToolsOwn)
}
