import { createRequire, registerHooks } from 'node:module'
import { sep } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import type { Context } from '@deepseek-ai/cordis'
import type { Entry } from '@deepseek-ai/cordis-plugin-loader'
import type {} from '@deepseek-ai/dsh-client-modules'
import { need } from './agents.ts'
import type { ReloadRequest, ReloadResult } from './protocol.ts'

let generation = 0

/**
 * Loads a plugin's files again and restarts its rows. Cordis's own reloader misses a file that is deleted
 * and made again, and reports success when the new code throws.
 */
export async function reload(ctx: Context, { packageName, dir }: ReloadRequest): Promise<ReloadResult> {
  const rows = [...need(ctx, 'loader').entries()].filter(({ options: { name }, disabled }) => {
    return !disabled && (name === packageName || name.startsWith(`${packageName}/`))
  })
  forgetModules(dir)
  try {
    // Imported first, so that code which does not even load leaves the old plugin running.
    for (const row of rows) await row.parent.tree.import(row.options.name)
    for (const row of rows) await stop(row)
    await Promise.all(rows.map((row) => row.refresh()))
    return { rows: rows.length }
  } catch (error) {
    return { rows: rows.length, error: describe(error) }
  }
}

/** Node never drops an ES module, so each generation of the plugin's files gets URLs of its own. */
function forgetModules(dir: string): void {
  const { cache } = createRequire(import.meta.url)
  const isOwn = (path: string, root: string): boolean =>
    path.startsWith(root) && !path.includes('node_modules', root.length)
  for (const path of Object.keys(cache)) if (isOwn(path, dir + sep)) delete cache[path]
  if (generation++ > 0) return
  const root = `${pathToFileURL(dir).href}/`
  registerHooks({
    resolve(specifier, context, next) {
      const resolved = next(specifier, context)
      if (!isOwn(resolved.url, root) || [...context.conditions].includes('require')) return resolved
      return { ...resolved, url: `${resolved.url.split('?')[0]}?generation=${generation}` }
    },
  })
}

/** Through the registry: a fiber that is disposed directly makes the loader disable its row. */
async function stop(row: Entry): Promise<void> {
  const { fiber } = row
  if (fiber?.runtime) row.ctx.registry.delete(fiber.runtime.callback)
  await nextTurn()
  while (fiber?.inertia) await fiber.inertia
  delete row.fiber
}

function describe(error: unknown): string {
  const isLoadersWrapper = error instanceof Error && error.message.startsWith('failed to ') && error.cause !== undefined
  if (isLoadersWrapper) return describe(error.cause)
  return error instanceof Error ? (error.stack ?? error.message) : String(error)
}

/** Tells open pages that a plugin's browser code has changed. False if the host serves none for it. */
export function reloadInPages(ctx: Context, packageName: string): boolean {
  return ctx.get('clientModules')?.rebuilt(packageName) !== undefined
}

/** Unloads rows as removing their plugin would. */
export async function unload(ctx: Context, rowIds: string[]): Promise<void> {
  const rows = [...need(ctx, 'loader').entries()].filter((row) => rowIds.includes(row.options.id))
  for (const row of rows.toReversed()) await row.update({ disabled: true })
}
