import type { Page } from '@playwright/test'
import { openBrowser } from '../dsh/web-ui/browser.ts'
import { despiteNetworkChanges, loadWebUi } from '../dsh/web-ui/page-load.ts'
import type { Plugin } from '../project/plugin.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import type { Throwaway } from '../runtime/throwaway.ts'
import { failed } from '../util/errors.ts'
import { interruptible } from '../util/interrupt.ts'

/** After the composer shows, cards still render and fetch their data. */
const SETTLE_MS = 700

/** Opens the Web UI on a new session, and fails on any error in the browser's console. */
export async function checkPage(runtime: Throwaway, plugin: Plugin): Promise<string> {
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
  const page = await browser.newPage({ locale: 'en-US' })
  const error = await interruptible(despiteNetworkChanges(page, () => firstError(page, runtime.url)))
  if (error === undefined) return 'loads with a clean console'
  const line = error.split(/\n\s+at /)[0]?.replace(/\s+/g, ' ')
  throw failed(
    'BROWSER_ERROR',
    `An error in the browser console: ${line}`,
    'Open the page with "dsh-dev dev" to see where.',
  )
}

function firstError(page: Page, url: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    page.on('pageerror', (error) => resolve(error.message))
    page.on('console', (message) => void (message.type() === 'error' && resolve(message.text())))
    loadWebUi(page, url)
      .then(() => page.waitForTimeout(SETTLE_MS))
      .then(
        () => resolve(undefined),
        () => resolve('the page did not finish loading'),
      )
  })
}
