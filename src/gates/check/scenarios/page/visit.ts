import { setTimeout as sleep } from 'node:timers/promises'
import type { Browser, Page } from '@playwright/test'
import { despiteNetworkChanges, loadWebUi } from '../../../../host/web-ui/page-load.ts'
import { spyOnSlots } from '../../../../host/web-ui/slot-spy.ts'
import type { Throwaway } from '../../../../runtime/throwaway.ts'
import { interruptible } from '../../../../util/interrupt.ts'

export type Locale = 'en' | 'zh'

export interface ConsoleError {
  /** Its message first. */
  stack: string
  isUncaught: boolean
  /** Of a request that failed. */
  status?: number | undefined
  path?: string | undefined
}

/** The Web UI in a browser that has never seen it. */
export interface Visit extends AsyncDisposable {
  page: Page
  errors: ConsoleError[]
  /** The paths that have answered 404 to anything but a GET. */
  refusedWrites: string[]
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
  const errors: ConsoleError[] = []
  const firstError = Promise.withResolvers<void>()
  const note = (error: ConsoleError): void => {
    errors.push(error)
    firstError.resolve()
  }
  const isLocal = (address: string): boolean => URL.parse(address)?.origin === new URL(url).origin
  page.on('pageerror', (error) => note({ stack: error.stack || error.message, isUncaught: true }))
  page.on('console', (message) => {
    const { url: from, lineNumber, columnNumber } = message.location()
    // Whether another site answers says nothing of the plugin.
    if (message.type() !== 'error' || (from && !isLocal(from))) return
    const text = message.text()
    if (text.startsWith('Failed to load resource')) {
      const path = URL.parse(from)?.pathname
      const status = /status of (\d+)/.exec(text)?.[1]
      note({ stack: `${text}: ${path}`, isUncaught: false, path, status: status ? Number(status) : undefined })
    } else {
      note({ stack: `${text}\n    at ${from}:${lineNumber + 1}:${columnNumber + 1}`, isUncaught: false })
    }
  })
  const refusedWrites: string[] = []
  page.on('response', (response) => {
    if (response.status() === 404 && response.request().method() !== 'GET')
      refusedWrites.push(new URL(response.url()).pathname)
  })
  const settle = settlerOf(page)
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
  return { page, errors, refusedWrites, isLoaded, settle, [Symbol.asyncDispose]: () => context.close() }
}

/** Follows a page's requests, for a function that waits until they have paused. */
function settlerOf(page: Page): () => Promise<void> {
  let pending = 0
  let lastActive = Date.now()
  const count = (change: number): void => {
    pending = Math.max(0, pending + change)
    lastActive = Date.now()
  }
  page.on('request', () => count(1))
  page.on('response', () => count(-1))
  page.on('requestfailed', () => count(-1))
  return async () => {
    const start = Date.now()
    lastActive = start
    const isActive = (): boolean => pending > 0 || Date.now() - lastActive < QUIET_MS
    while (isActive() && Date.now() - start < LONGEST_SETTLE_MS) await interruptible(sleep(25))
    pending = 0
  }
}
