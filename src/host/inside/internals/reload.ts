import { utimesSync } from 'node:fs'
import { createRequire } from 'node:module'
import { sep } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import type { Context } from '@deepseek-ai/cordis'
import type { Entry } from '@deepseek-ai/cordis-plugin-loader'
import type {} from '@deepseek-ai/dsh-client-modules'
import type { ReloadRequest, ReloadResult } from '../../protocol/probe.ts'
import { need } from '../probe/agents.ts'
import { allFibers, settle, stackOf } from './fibers.ts'
import { type LoadCache, forgetModule, moduleJobs } from './node/module-cache.ts'

/** What the plugin's files exported before a reload. Nothing may run from these after one. */
const retired = new WeakSet<object>()
/** A row that failed in one reload has no code to be known by in the next. */
const failedRows = new WeakSet<Entry>()

/**
 * Loads a plugin's files again and restarts its rows. Cordis's own reloader misses a file that is deleted
 * and made again, and reports success when the new code throws.
 */
export async function reload(ctx: Context, { packageNames, dirs }: ReloadRequest): Promise<ReloadResult> {
  const loader = need(ctx, 'loader')
  for (const dir of dirs) forgetModules(loader.internal?.loadCache as LoadCache | undefined, dir)
  const isOld = (code: object | undefined): boolean => code !== undefined && retired.has(code)
  // A preset's rows are in a tree of their own.
  const entries = new Set([...loader.entries(), ...allFibers(ctx).flatMap(({ entry }) => entry ?? [])])
  const rows = [...entries].filter((row) => {
    const isNamed = packageNames.some((name) => `${row.options.name}/`.startsWith(`${name}/`))
    return !row.disabled && (isNamed || failedRows.has(row) || isOld(row.fiber?.runtime?.callback))
  })
  for (const row of rows) failedRows.add(row)
  try {
    // Imported first, so that code which does not even load leaves the old plugin running.
    for (const row of rows) await row.parent.tree.import(row.options.name)
    const before = rows.map((row) => row.fiber?.runtime?.callback)
    for (const row of rows) await stop(row)
    await Promise.all(rows.map(start))
    // A row that waited for another's service starts only now.
    await Promise.all([...entries].map((row) => (rows.includes(row) ? row.fiber?.await() : row.fiber?.inertia)))
    const isRenewed = rows.every(({ fiber }, at) => fiber?.runtime && fiber.runtime.callback !== before[at])
    for (const row of rows) failedRows.delete(row)
    const isOldGone = !allFibers(ctx).some(({ runtime }) => isOld(runtime?.callback))
    return { isProven: rows.length > 0 && isRenewed && isOldGone }
  } catch (error) {
    return { isProven: false, error: stackOf(error) }
  }
}

/** By Node's own tables: newer hosts remember what a name resolved to, so a new URL would never be asked for. */
function forgetModules(loadCache: LoadCache | undefined, dir: string): void {
  const isOwn = (path: string, root: string): boolean =>
    `${path}/`.startsWith(root) && !path.includes('node_modules', root.length)
  const { cache } = createRequire(import.meta.url)
  for (const path of Object.keys(cache)) if (isOwn(path, dir + sep)) delete cache[path]
  if (!loadCache) return
  for (const job of moduleJobs(loadCache)) {
    if (!isOwn(job.url, `${pathToFileURL(dir).href}/`)) continue
    retire(() => job.module?.getNamespace())
    forgetModule(loadCache, job.url)
  }
}

function retire(namespaceOf: () => Record<string, unknown> | undefined): void {
  try {
    for (const value of Object.values(namespaceOf() ?? {})) {
      const code = typeof value === 'function' ? value : (value as { apply?: unknown } | null)?.apply
      if (typeof code === 'function') retired.add(code)
    }
  } catch {
    // The module never finished loading, so nothing runs from it.
  }
}

async function start(row: Entry): Promise<void> {
  await row.refresh()
  await row.fiber?.await()
}

/** Through the registry: a fiber that is disposed directly makes the loader disable its row. */
async function stop(row: Entry): Promise<void> {
  const { fiber } = row
  if (fiber?.runtime) row.ctx.registry.delete(fiber.runtime.callback)
  await nextTurn()
  while (fiber?.inertia) await fiber.inertia
  delete row.fiber
}

/** Tells open pages that a plugin's browser code has changed. False if the host serves none for it. */
export function reloadInPages(ctx: Context, packageName: string, isForced = false): boolean {
  const modules = ctx.get('clientModules')
  const listeners = Reflect.get(modules ?? {}, 'rebuildListeners') as Set<(id: string, rev: string) => void> | undefined
  const path = modules?.clientPath(packageName)
  let hasTold = false
  const stop = modules?.onRebuilt(() => (hasTold = true))
  // Newer hosts know a script by its time, and older ones by its content.
  if (isForced && path) utimesSync(path, new Date(), new Date())
  const rev = modules?.rebuilt(packageName)
  stop?.()
  if (isForced && rev && !hasTold) for (const listener of listeners ?? []) listener(packageName, rev)
  return rev !== undefined
}

const unloaded = new WeakSet<Entry>()

/** Unloads rows as removing their plugin would. */
export async function unload(ctx: Context, rowIds: string[]): Promise<void> {
  const rows = [...need(ctx, 'loader').entries()].filter((row) => rowIds.includes(row.options.id) && !row.disabled)
  for (const row of rows.toReversed()) {
    unloaded.add(row)
    const { fiber } = row
    await row.update({ disabled: true })
    // Newer loaders do not wait for it.
    while (fiber?.inertia) await fiber.inertia
  }
}

export async function loadAgain(ctx: Context, rowIds: string[]): Promise<string | undefined> {
  const rows = [...need(ctx, 'loader').entries()].filter((row) => rowIds.includes(row.options.id) && unloaded.has(row))
  try {
    await Promise.all(rows.map((row) => row.update({ disabled: false })))
    return (await settle(ctx)).find(({ error }) => error)?.error
  } catch (error) {
    return stackOf(error)
  }
}
