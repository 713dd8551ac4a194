import type { Page } from '@playwright/test'
import { openBrowser } from '../../../../host/web-ui/browser.ts'
import { isForSettings, openSlot, slotUses } from '../../../../host/web-ui/open-slot.ts'
import { WEB_UI } from '../../../../host/web-ui/selectors.ts'
import { type SlotUse, settingsEntry } from '../../../../host/web-ui/slot-spy.ts'
import type { Plugin } from '../../../../project/plugin.ts'
import type { PageError, PageRecord } from '../../../../rules/evidence.ts'
import { PROMPT } from '../../../../rules/running/turns/script.ts'
import { requireFeature } from '../../../../runtime/contract/proof.ts'
import { placesInPage } from '../../../../runtime/page-stack.ts'
import { interruptible } from '../../../../util/interrupt.ts'
import type { CheckedHost } from '../../checked-host.ts'
import { routesIn } from '../../observed.ts'
import { type SavedValue, saveValues } from './saved-settings.ts'
import { type ConsoleError, type Visit, visit } from './visit.ts'

export interface PageOptions {
  locale: PageRecord['locale']
  /** Some slots show only in a chat. */
  canTakeTurn: boolean
  /** Change a field on each page of settings, and save it. */
  saves?: boolean
}

const LONGEST_MESSAGE = 400
/** A render that loops logs thousands. */
const MOST_ERRORS = 200

/** Opens each slot that the plugin fills, and notes what the browser's console says. */
export async function openPages(
  host: CheckedHost,
  plugin: Plugin,
  { locale, canTakeTurn, saves }: PageOptions,
): Promise<{ page: PageRecord; saved?: SavedValue[] | undefined }> {
  const { runtime } = host
  await requireFeature(runtime.host, 'page')
  const page: PageRecord = {
    locale,
    packageName: plugin.name,
    isServed: await runtime.probe.reloadInPages(plugin.name),
    isLoaded: false,
    errorsOnOpen: [],
    errorsOnSave: [],
    ownRoutes: [],
    refusedWrites: [],
    blank: [],
    openedSlots: [],
    unopenedSlots: [],
  }
  if (!page.isServed) return { page }

  await runtime.probe.addWorkspace(runtime.workspace)
  await using browser = await openBrowser()
  await using seen = await visit(browser, runtime, plugin.name, locale)
  const takeErrors = (): Promise<PageError[]> => withPlaces(seen.errors.splice(0), runtime.url, plugin)
  page.isLoaded = seen.isLoaded
  if (seen.isLoaded) page.blank = await interruptible(openEachSlot(seen, host, plugin, canTakeTurn))
  page.errorsOnOpen = await takeErrors()
  await runtime.readObservations()
  page.ownRoutes = routesIn(host.observations)
  if (!seen.isLoaded) return { page }

  const uses = await slotUses(seen.page)
  page.openedSlots = slotsOf(uses.filter(({ hasRendered }) => hasRendered))
  page.unopenedSlots = slotsOf(uses.filter(({ hasRendered }) => !hasRendered))
  if (!saves) return { page }

  // A page that asks by POST does so again when it is opened again.
  const refusedOnOpen = seen.refusedWrites.splice(0)
  const saved = await saveValues(browser, runtime, plugin, seen, uses)
  page.refusedWrites = seen.refusedWrites.filter((path) => !refusedOnOpen.includes(path))
  page.errorsOnSave = await takeErrors()
  return { page, saved }
}

function slotsOf(uses: SlotUse[]): string[] {
  return [...new Set(uses.map(({ slot }) => slot))].toSorted()
}

async function withPlaces(errors: ConsoleError[], url: string, plugin: Plugin): Promise<PageError[]> {
  const distinct = [...new Map(errors.map((error) => [error.stack, error])).values()].slice(0, MOST_ERRORS)
  return Promise.all(
    distinct.map(async ({ stack, ...error }) => {
      const [message = ''] = stack.split(/\n\s+at /)
      const [place] = await placesInPage(url, stack, plugin)
      return { ...error, text: message.replace(/\s+/g, ' ').slice(0, LONGEST_MESSAGE), place }
    }),
  )
}

/** Returns the labels of the pages of settings that show nothing. */
async function openEachSlot(
  { page, settle }: Visit,
  { runtime, model, timeoutMs }: CheckedHost,
  plugin: Plugin,
  canTakeTurn: boolean,
): Promise<string[]> {
  await settle()
  const uses = await slotUses(page)
  if (canTakeTurn && uses.some((use) => !isForSettings(use))) {
    // The card of a tool is drawn for a call that is refused too, so no tool has to run with made-up arguments.
    const tools = uses.filter(({ slot }) => slot === 'tool.call.toolview').map(({ id }) => id)
    await runtime.probe.refuseTools(tools)
    for (const [section, values] of Object.entries(tools.length > 0 ? runtime.host.traits.unfoldedChat : {}))
      await runtime.probe.changeSettings(section, values)
    model.nextCalls.push(...tools)
    const ended = await page.locator(WEB_UI.turnEnd).count()
    const composer = page.getByRole('textbox', { name: WEB_UI.composer })
    await composer
      .fill(PROMPT)
      .then(() => composer.press('Enter'))
      .then(() => page.locator(WEB_UI.turnEnd).nth(ended).waitFor({ state: 'attached', timeout: timeoutMs }))
      .catch(() => {})
    await runtime.probe.refuseTools([])
    await settle()
  }
  // Opening one may bring more into being.
  const tried = new Set<string>()
  const blank: string[] = []
  for (;;) {
    const waiting = (await slotUses(page)).filter(
      ({ slot, id, hasRendered }) => !hasRendered && !tried.has(`${slot} ${id}`),
    )
    const next = waiting.find((use) => !isForSettings(use)) ?? waiting[0]
    if (!next) return blank
    tried.add(`${next.slot} ${next.id}`)
    await openSlot(page, plugin.name, next)
    await settle()
    if (next.slot === 'settings.section' && (await isBlank(page, next))) blank.push(next.label || next.id)
  }
}

const SLOW_PAGE_MS = 2000

async function isBlank(page: Page, use: SlotUse): Promise<boolean> {
  const isOpen = (await slotUses(page)).some(
    ({ slot, id, hasRendered }) => slot === use.slot && id === use.id && hasRendered,
  )
  const entry = page.locator(settingsEntry(use))
  const shown = entry.filter({ hasText: /\S/ }).or(entry.locator('*')).first()
  return (
    isOpen &&
    shown.waitFor({ state: 'attached', timeout: SLOW_PAGE_MS }).then(
      () => false,
      () => true,
    )
  )
}
