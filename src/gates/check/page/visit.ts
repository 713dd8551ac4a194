import { setTimeout as sleep } from 'node:timers/promises'
import type { Browser, Page } from '@playwright/test'
import { despiteNetworkChanges, loadWebUi } from '../../../host/web-ui/page-load.ts'
import { spyOnSlots } from '../../../host/web-ui/slot-spy.ts'
import type { Throwaway } from '../../../runtime/throwaway.ts'
import { interruptible } from '../../../util/interrupt.ts'

export type Locale = 'en' | 'zh'

/** The Web UI in a browser that has never seen it. */
export interface Visit extends AsyncDisposable {
  page: Page
  /** With their stacks. */
  errors: string[]
  /** Those of them that nothing caught. */
  uncaught: string[]
  /** The paths that have answered 404 to anything but a GET. */
  unwritten: string[]
  isLoaded: boolean
  /** Waits until what was just opened has fetched its data and drawn it. */
  settle(): Promise<void>
}

const QUIET_MS = 250
const LONGEST_SETTLE_MS = 3000
/** A page that has logged an error gets this long to load all the same. */
const AFTER_ERROR_MS = 3000

export async function visit(browser: Browser, { url }: Throwaway, packageName: string, locale: Locale): Promise<Visit> {
  const context = await browser.newContext({
    locale: locale === 'zh' ? 'zh-CN' : 'en-US',
    viewport: { width: 1440, height: 900 },
  })
  await context.addInitScript(spyOnSlots, packageName)
  const page = await context.newPage()
  const errors: string[] = []
  const uncaught: string[] = []
  const firstError = Promise.withResolvers<void>()
  const note = (text: string): void => (errors.push(text), firstError.resolve())
  const isLocal = (address: string): boolean => URL.parse(address)?.origin === new URL(url).origin
  page.on('pageerror', (error) => (uncaught.push(error.stack || error.message), note(error.stack || error.message)))
  page.on('console', (message) => {
    const { url: from, lineNumber, columnNumber } = message.location()
    // Whether another site answers says nothing of the plugin.
    if (message.type() !== 'error' || (from && !isLocal(from))) return
    const isFetch = message.text().startsWith('Failed to load resource')
    note(
      isFetch
        ? `${message.text()}: ${URL.parse(from)?.pathname}`
        : `${message.text()}\n    at ${from}:${lineNumber + 1}:${columnNumber + 1}`,
    )
  })
  const unwritten: string[] = []
  page.on('response', (response) => {
    if (response.status() === 404 && response.request().method() !== 'GET')
      unwritten.push(new URL(response.url()).pathname)
  })
  let busy = 0
  let lastActive = Date.now()
  page.on('request', () => (busy++, (lastActive = Date.now())))
  page.on('response', () => (busy--, (lastActive = Date.now())))
  page.on('requestfailed', () => (busy = Math.max(0, busy - 1)))
  const settle = async (): Promise<void> => {
    const start = (lastActive = Date.now())
    const isActive = (): boolean => busy > 0 || Date.now() - lastActive < QUIET_MS
    while (isActive() && Date.now() - start < LONGEST_SETTLE_MS) await interruptible(sleep(25))
    busy = 0
  }
  const load = (): Promise<boolean> => {
    errors.length = 0
    const givenUp = firstError.promise.then(() => sleep(AFTER_ERROR_MS, false, { ref: false }))
    return Promise.race([
      loadWebUi(page, url).then(
        () => true,
        () => false,
      ),
      givenUp,
    ])
  }
  const isLoaded = await interruptible(despiteNetworkChanges(page, load))
  return { page, errors, uncaught, unwritten, isLoaded, settle, [Symbol.asyncDispose]: () => context.close() }
}
