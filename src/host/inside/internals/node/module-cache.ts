/** Node's record of one ES module. */
export interface ModuleJob {
  url: string
  linked: unknown
  instantiated: unknown
  module?: { hasTopLevelAwait?: boolean; getNamespace(): Record<string, unknown> }
}

/** Node's table of the ES modules that it has loaded, by URL and then by import type. Cordis's loader hands it out. */
export type LoadCache = Map<string, Record<string, ModuleJob | undefined>>

// The table's own methods each see only one import type, so these use those of Map.

export function moduleJobs(cache: LoadCache | undefined): ModuleJob[] {
  const byType = cache ? [...(Map.prototype.values.call(cache) as ReturnType<LoadCache['values']>)] : []
  return byType.flatMap((jobs) => Object.values(jobs).filter((job) => job !== undefined))
}

export function forgetModule(cache: LoadCache, url: string): void {
  Map.prototype.delete.call(cache, url)
}

/**
 * An import takes as many steps as its module graph is deep, unless Node has walked that graph before. This has Node
 * forget its walks. Returns whether imports then take the steps of a new process: they do not where loading waits
 * for the disk, or for a top-level await outside `ownUrl`.
 */
export function forgetWalks(cache: LoadCache | undefined, ownUrl: string): boolean {
  const jobs = moduleJobs(cache)
  for (const job of jobs) job.instantiated = undefined
  const isRepeatable = ({ url, linked, module }: ModuleJob): boolean =>
    Array.isArray(linked) && (url.startsWith(ownUrl) || !module?.hasTopLevelAwait)
  return jobs.length > 0 && jobs.every(isRepeatable)
}
