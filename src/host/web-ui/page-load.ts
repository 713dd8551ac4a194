import type { Page, Request } from '@playwright/test'
import { machineLacks } from '../../util/errors.ts'
import { WEB_UI } from './selectors.ts'

const MOST_LOADS = 5
const ABORTED = Symbol('aborted')

/** Opens the Web UI and waits until a prompt can be typed. */
export async function loadWebUi(page: Page, url: string): Promise<void> {
  await page.goto(url)
  await page.getByRole('textbox', { name: WEB_UI.composer }).waitFor()
}

/**
 * Chromium drops its queued requests, even those to loopback, when the machine gains or loses an address, as Linux
 * does whenever a container starts. The Web UI never asks again for a script, so `load` has to start over.
 */
export async function despiteNetworkChanges<T>(page: Page, load: () => Promise<T>): Promise<T> {
  for (let loads = 0; loads < MOST_LOADS; loads++) {
    const aborted = Promise.withResolvers<typeof ABORTED>()
    let errorPage: Promise<unknown> | undefined
    const notice = (request: Request): void => {
      if (request.failure()?.errorText !== 'net::ERR_NETWORK_CHANGED') return
      if (request.isNavigationRequest() && request.frame() === page.mainFrame())
        errorPage ??= page.waitForEvent('framenavigated')
      aborted.resolve(ABORTED)
    }
    page.on('requestfailed', notice)
    const result = await Promise.race([aborted.promise, load()]).finally(() => page.off('requestfailed', notice))
    if (result !== ABORTED) return result
    // Chromium shows its error page a moment later, and that would interrupt the next navigation.
    await errorPage
    // The broken page is left first, so that its errors do not count against the next load.
    await page.goto('about:blank')
  }
  throw machineLacks(
    'NETWORK_UNSTEADY',
    `Chromium gave up loading the Web UI ${MOST_LOADS} times, because this machine's network keeps changing.`,
    'Look for a container that keeps restarting, with "docker ps".',
  )
}
