import type { Browser, Locator } from '@playwright/test'
import { openBrowser } from '../../../../host/web-ui/browser.ts'
import { isForSettings, openSlot } from '../../../../host/web-ui/open-slot.ts'
import { type SlotUse, settingsEntry } from '../../../../host/web-ui/slot-spy.ts'
import type { Plugin } from '../../../../project/plugin.ts'
import type { Evidence } from '../../../../rules/evidence.ts'
import type { Throwaway } from '../../../../runtime/throwaway.ts'
import { type Visit, visit } from './visit.ts'

/** A value that was typed into a page of the plugin's, and that another browser then saw there. */
export interface SavedValue {
  use: SlotUse
  value: string
}

/** No switch is touched: one could start anything. */
const FIELD =
  ':is(input:not([type]), input[type="text"], input[type="number"], textarea):visible:enabled:not([readonly])'
const SAVE = /^(save|apply|保存|应用)/i

async function fieldOf({ page, settle }: Visit, plugin: Plugin, use: SlotUse): Promise<Locator | undefined> {
  await openSlot(page, plugin.name, use)
  await settle()
  const field = page.locator(settingsEntry(use)).locator(FIELD).first()
  return (await field.count()) > 0 ? field : undefined
}

/** Changes the first field on each of the plugin's pages of settings. A search box is told apart by not being kept. */
export async function saveValues(
  browser: Browser,
  runtime: Throwaway,
  plugin: Plugin,
  seen: Visit,
  uses: SlotUse[],
): Promise<SavedValue[]> {
  const typed: SavedValue[] = []
  for (const use of uses.filter((one) => one.hasRendered && isForSettings(one))) {
    const field = await fieldOf(seen, plugin, use)
    if (!field) continue
    const before = await field.inputValue()
    const value = before !== '' && Number.isFinite(Number(before)) ? String(Number(before) + 1) : `${before}1`
    const save = seen.page.locator(settingsEntry(use)).getByRole('button', { name: SAVE, disabled: false }).first()
    try {
      await field.fill(value, { timeout: 2000 })
      await field.blur({ timeout: 2000 })
      if ((await save.count()) > 0) await save.click({ timeout: 2000 })
    } catch {
      continue
    }
    await seen.settle()
    typed.push({ use, value })
  }
  const lost = await notShown(browser, runtime, plugin, typed)
  return typed.filter((one) => !lost.includes(one))
}

async function notShown(
  browser: Browser,
  runtime: Throwaway,
  plugin: Plugin,
  values: SavedValue[],
): Promise<SavedValue[]> {
  if (values.length === 0) return []
  await using seen = await visit(browser, runtime, plugin.name, 'zh')
  const lost: SavedValue[] = []
  for (const one of values)
    if ((await (await fieldOf(seen, plugin, one.use))?.inputValue()) !== one.value) lost.push(one)
  return lost
}

/** Call on a host that has been restarted since. */
export async function readSavedValues(
  runtime: Throwaway,
  plugin: Plugin,
  saved: SavedValue[],
): Promise<Evidence['savedSettings']> {
  await using browser = await openBrowser()
  const lost = await notShown(browser, runtime, plugin, saved)
  return saved.map((one) => ({ label: one.use.label || one.use.id, slot: one.use.slot, isKept: !lost.includes(one) }))
}
