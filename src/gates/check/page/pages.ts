import type { Page } from '@playwright/test'
import { openBrowser } from '../../../host/web-ui/browser.ts'
import { isForSettings, openSlot, slotUses } from '../../../host/web-ui/open-slot.ts'
import { WEB_UI } from '../../../host/web-ui/selectors.ts'
import { type SlotUse, settingsEntry } from '../../../host/web-ui/slot-spy.ts'
import type { Plugin } from '../../../project/plugin.ts'
import { type Finding, fromError } from '../../../report/finding.ts'
import { requireFeature } from '../../../runtime/contract/proof.ts'
import { placesInPage } from '../../../runtime/page-stack.ts'
import { DevError, failed } from '../../../util/errors.ts'
import { interruptible } from '../../../util/interrupt.ts'
import { PROMPT } from '../model.ts'
import type { Talk } from '../turns.ts'
import { type Saved, saveSettings } from './saved-settings.ts'
import { type Locale, type Visit, visit } from './visit.ts'

/** Opens each slot that the plugin fills, and fails on any error in the browser's console. */
export async function checkPages(
  talk: Talk,
  plugin: Plugin,
  locale: Locale,
  canTalk: boolean,
  onSaved?: (fields: Saved[]) => void,
): Promise<Finding[]> {
  const { runtime } = talk
  const name = locale === 'en' ? 'Browser' : 'Browser, in Chinese'
  try {
    await requireFeature(runtime.host, 'page')
    if (!(await runtime.probe.reloadInPages(plugin.name))) {
      throw failed(
        'CLIENT_NOT_SERVED',
        `The host does not serve the browser code of ${plugin.name}.`,
        'It needs dsh.client.platform "web", "./client" and "./package.json" in exports, and a row named after the package.',
      )
    }
    await runtime.probe.addWorkspace(runtime.workspace)
    await using browser = await openBrowser()
    await using seen = await visit(browser, runtime, plugin.name, locale)
    const blank = seen.isLoaded ? await interruptible(tour(seen, talk, plugin, canTalk)) : []
    const { routes } = await runtime.probe.testimony()
    // From a route of its own, a 404 is the plugin's way to say that it has nothing yet.
    const errors = (excused = routes): string[] =>
      seen.errors.filter((error) => !excused.includes(/status of 404.*: (\S+)$/.exec(error)?.[1] ?? ''))
    const failing = async (found: string[]): Promise<Finding[]> =>
      (await faultsOf(found, seen.isLoaded, runtime.url, plugin)).map((fault) => fromError(name, fault))
    if (errors().length > 0 || !seen.isLoaded) return await failing(errors())
    if (blank.length > 0)
      throw failed(
        'BROWSER_ERROR',
        `The page of settings "${blank.join('", "')}" is blank.`,
        'Have its component return what it shows.',
      )
    const uses = await slotUses(seen.page)
    const askedBefore = seen.unwritten.splice(0)
    onSaved?.(await saveSettings(browser, runtime, plugin, seen, uses))
    // A page that asks by POST does so again when it is opened again.
    const excused = routes.filter((path) => askedBefore.includes(path) || !seen.unwritten.includes(path))
    // The value that was typed may well be refused, and that be logged.
    const onSave = errors(excused).filter(
      (error) => seen.uncaught.includes(error) || /status of (40[45]|5\d\d)/.test(error),
    )
    if (onSave.length > 0) return await failing(onSave)
    const [opened, unopened] = [true, false].map((is) => [
      ...new Set(
        uses
          .filter(({ hasRendered }) => hasRendered === is)
          .map(({ slot }) => slot)
          .toSorted(),
      ),
    ])
    const findings: Finding[] = [
      { name, status: 'ok', detail: `has a clean console${opened?.length ? `, with ${opened.join(', ')} open` : ''}` },
    ]
    if (unopened?.length && locale === 'en')
      findings.push(
        fromError(
          name,
          failed(
            'SLOT_NOT_OPENED',
            `Not tried, because check cannot bring it up: ${unopened.join(', ')}.`,
            'Open it in a browser test.',
          ),
          'warn',
        ),
      )
    return findings
  } catch (error) {
    return [fromError(name, error)]
  }
}

/** Returns the labels of the pages of settings that show nothing. */
async function tour(
  { page, settle }: Visit,
  { runtime, model, timeoutMs }: Talk,
  plugin: Plugin,
  canTalk: boolean,
): Promise<string[]> {
  await settle()
  const uses = await slotUses(page)
  if (canTalk && uses.some((use) => !isForSettings(use))) {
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

async function faultsOf(errors: string[], isLoaded: boolean, url: string, plugin: Plugin): Promise<DevError[]> {
  const lineOf = (error: string): string => (error.split(/\n\s+at /)[0] ?? '').replace(/\s+/g, ' ').slice(0, 400)
  const lines = [...new Set(errors.map(lineOf))]
  // React and the host each log the same throw.
  const distinct = lines.filter((line) => !lines.some((other) => other !== line && other.includes(line))).slice(0, 5)
  if (distinct.length === 0 && !isLoaded)
    return [
      failed('BROWSER_ERROR', 'The page did not finish loading.', 'Open it with "dsh-dev dev" to see where it stops.'),
    ]
  return Promise.all(
    distinct.map(async (line) => {
      const [place] = await placesInPage(url, errors.find((error) => lineOf(error) === line) ?? '', plugin)
      const slot = /crashed in '(.+?)'/.exec(line)?.[1]
      const nextStep = slot
        ? `Users see a blank there. "dsh-dev api ${slot}" lists the props that it gets.`
        : 'Open the page with "dsh-dev dev" to see it happen.'
      return failed('BROWSER_ERROR', `An error in the browser console: ${line}${place ? ` (${place})` : ''}`, nextStep)
    }),
  )
}
