import type { Page } from '@playwright/test'
import { requireFeature } from '../contract/proof.ts'
import { openBrowser } from '../dsh/web-ui/browser.ts'
import { despiteNetworkChanges, loadWebUi } from '../dsh/web-ui/page-load.ts'
import type { Instance } from '../instance/instance.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { failed } from '../support/errors.ts'
import { interruptible } from '../support/interrupt.ts'

/** After the composer shows, cards still render and fetch their data. */
const SETTLE_MS = 700

/** Opens the Web UI on a new session, and fails on any error in the browser's console. */
export async function checkPage(instance: Instance, plugin: Plugin): Promise<string> {
  await requireFeature(instance.host, 'page')
  if (!(await instance.probe.reloadInPages(plugin.name))) {
    throw failed(
      'CLIENT_NOT_SERVED',
      `The host does not serve the browser code of ${plugin.name}.`,
      'It needs dsh.client.platform "web", "./client" and "./package.json" in exports, and a row named after the package.',
    )
  }
  await instance.probe.addWorkspace(instance.workspace)
  await using browser = await openBrowser()
  const page = await browser.newPage({ locale: 'en-US' })
  const error = await interruptible(despiteNetworkChanges(page, () => firstError(page, instance.url)))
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
