import type { Locator, Page } from '@playwright/test'
import { WEB_UI } from './selectors.ts'
import { type SlotUse, settingsEntry } from './slot-spy.ts'

const CLICK = { timeout: 2000 }

export function slotUses(page: Page): Promise<SlotUse[]> {
  return page.evaluate(() => globalThis.dshDevSlots?.uses() ?? [])
}

function callInPage(
  page: Page,
  ...call: [service: string, method: string, ...args: unknown[]]
): Promise<boolean | undefined> {
  return page.evaluate(([service, method, ...args]) => globalThis.dshDevSlots?.call(service, method, ...args), call)
}

async function nextPaint(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30))))
}

/** Dispatches a click event, because a real click would fail if a plugin has covered the target. */
async function press(target: Locator): Promise<void> {
  await target
    .first()
    .dispatchEvent('click', {}, CLICK)
    .catch(() => {})
  await nextPaint(target.page())
}

export function isForSettings({ slot }: Pick<SlotUse, 'slot'>): boolean {
  return /^(settings|plugins)\./.test(slot)
}

/** Goes to where a user would see `use`, as far as that is known. The page needs `spyOnSlots`. */
export async function openSlot(page: Page, packageName: string, use: SlotUse): Promise<void> {
  const { slot, id, label } = use
  const entry = page.locator(settingsEntry(use))
  const hasArrived = async (): Promise<boolean> =>
    (await entry.count()) + (await page.locator(`[data-slot-error=${JSON.stringify(slot)}]`).count()) > 0
  const tryEach = async (targets: Locator, within?: () => Promise<boolean>): Promise<boolean> => {
    const named = label ? await targets.filter({ hasText: label }).all() : []
    for (const target of [...named, ...(await targets.all())]) {
      if (await hasArrived()) return true
      await press(target)
      if (await within?.()) return true
    }
    return hasArrived()
  }
  if (slot === 'conversation.view') await press(page.getByRole('tab', { name: label || id }))
  else if (slot === 'main') await callInPage(page, 'layout', 'selectPanel', id)
  else if (slot === 'details') await callInPage(page, 'layout', 'openDetails')
  else if (slot.startsWith('sidebar.right.pane.tab'))
    await callInPage(page, 'sidebarRight', 'openTab', id).catch(() => {})
  else if (slot.startsWith('settings.')) {
    const pages = page.locator(WEB_UI.settingsPages)
    if ((await pages.count()) === 0) await press(page.locator(WEB_UI.settings))
    const tabs = async (): Promise<boolean> => {
      // Some are nextPaint only once the host has answered.
      if (slot !== 'settings.section') await entry.waitFor({ state: 'attached', timeout: 250 }).catch(() => {})
      return slot === 'settings.section' ? hasArrived() : tryEach(page.locator(WEB_UI.settingsTabs))
    }
    await tryEach(pages, tabs)
  } else if (slot === 'plugins.item' || slot === 'plugins.tab') {
    await callInPage(page, 'layout', 'selectPanel', 'plugins')
    await page
      .locator(WEB_UI.pluginsTabs)
      .first()
      .waitFor(CLICK)
      .catch(() => {})
    await tryEach(
      page.locator(slot === 'plugins.tab' ? WEB_UI.pluginsTabs : `[data-plugin-item=${JSON.stringify(id)}] button`),
    )
  } else if (slot.startsWith('plugins.')) {
    await callInPage(page, 'pluginNavigation', 'openBundle', packageName)
    await page
      .locator('[data-plugin-detail]')
      .waitFor(CLICK)
      .catch(() => {})
    if (slot === 'plugins.row.config')
      await press(
        page
          .locator(`[data-plugin-row$=${JSON.stringify(id.split('#').at(-1))}]`)
          .getByRole('button', { name: WEB_UI.configureRow }),
      )
  }
  await nextPaint(page)
}

export async function showSession(page: Page, sessionId: string): Promise<void> {
  if (!(await callInPage(page, 'uiWorkspace', 'openSession', sessionId)))
    await callInPage(page, 'sessions', 'open', sessionId)
  await nextPaint(page)
}
