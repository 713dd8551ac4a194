// The browser's libraries are slow to load, so that is done only for a plugin with browser code.
import type { Plugin } from '../../../../project/plugin.ts'
import type { Evidence } from '../../../../rules/evidence.ts'
import { titleOfPage } from '../../../../rules/running/page/title.ts'
import { failedStep } from '../../../steps.ts'
import type { CheckedHost, Gathered } from '../../checked-host.ts'
import type { PageOptions } from './pages.ts'
import type { SavedValue } from './saved-settings.ts'

/** `saved` is absent if the page could not be tried. */
export async function gatherPage(
  host: CheckedHost,
  plugin: Plugin,
  options: PageOptions,
): Promise<{ gathered: Gathered; saved?: SavedValue[] | undefined }> {
  if (!plugin.manifest.dsh?.client) return { gathered: { steps: [], pages: [] }, saved: [] }
  const { openPages } = await import('./pages.ts')
  try {
    const { page, saved } = await openPages(host, plugin, options)
    return { gathered: { steps: [], pages: [page] }, saved }
  } catch (error) {
    return { gathered: { steps: [failedStep(titleOfPage(options), error)] } }
  }
}

export async function gatherSavedSettings(
  { runtime }: CheckedHost,
  plugin: Plugin,
  saved: SavedValue[],
): Promise<Evidence['savedSettings']> {
  const { readSavedValues } = await import('./saved-settings.ts')
  return readSavedValues(runtime, plugin, saved)
}
