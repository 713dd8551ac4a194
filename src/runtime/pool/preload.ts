import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { type LoadCache, forgetWalks } from '../../host/inside/internals/node/module-cache.ts'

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
   * Rows start in the order in which their imports end, and a module that is loaded already would end sooner, so
   * every plugin would start last. Returns false if the order of a new process cannot be restored.
   */
  async restoreOrder(): Promise<boolean> {
    const { ModuleLoader } = await this.#import('@deepseek-ai/cordis-plugin-loader')
    return forgetWalks(ModuleLoader.fromInternal()?.loadCache, new URL('../..', import.meta.url).href)
  }

  async #import(name: string): Promise<{ ModuleLoader: { fromInternal(): { loadCache: LoadCache } | undefined } }> {
    return import(pathToFileURL(this.#require.resolve(name)).href)
  }
}
