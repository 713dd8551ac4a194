import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'

/** The part of Node's private record of an ES module that decides when an import of it ends. */
interface ModuleJob {
  url: string
  linked: unknown
  instantiated: unknown
  module?: { hasTopLevelAwait?: boolean }
}

type LoadCache = Map<string, Record<string, ModuleJob | undefined>>

/** Imports a host's packages ahead of its boot, in a way that leaves the order of its rows as it is. */
export class Preloader {
  readonly #require: NodeJS.Require

  constructor(resolveFrom: string) {
    this.#require = createRequire(resolveFrom)
  }

  /** One that is not there is passed over. One that throws does so again in the boot, which reports it. */
  async importAll(packages: string[]): Promise<void> {
    for (const name of packages) await this.#import(name).catch(() => {})
  }

  /**
   * Rows start in the order in which their imports end. An import takes as many steps as its module graph is deep,
   * unless Node has walked that graph before. So the walks are forgotten, or every plugin would start last.
   *
   * Returns false where that does not give the order of a new process: when loading waits for the disk, or for a
   * module's own top-level await.
   */
  async restoreOrder(): Promise<boolean> {
    const jobs = await this.#jobs()
    for (const job of jobs) job.instantiated = undefined
    const ours = new URL('../..', import.meta.url).href
    const isRepeatable = ({ url, linked, module }: ModuleJob): boolean =>
      Array.isArray(linked) && (url.startsWith(ours) || !module?.hasTopLevelAwait)
    return jobs.length > 0 && jobs.every(isRepeatable)
  }

  async #jobs(): Promise<ModuleJob[]> {
    const { ModuleLoader } = await this.#import('@deepseek-ai/cordis-plugin-loader')
    const loadCache: LoadCache = ModuleLoader.fromInternal()?.loadCache ?? new Map()
    // The table's own methods each see one import type.
    const byType = [...(Map.prototype.values.call(loadCache) as ReturnType<LoadCache['values']>)]
    return byType.flatMap((jobs) => Object.values(jobs).filter((job) => job !== undefined))
  }

  async #import(name: string): Promise<{ ModuleLoader: { fromInternal(): { loadCache: LoadCache } | undefined } }> {
    return import(pathToFileURL(this.#require.resolve(name)).href)
  }
}
