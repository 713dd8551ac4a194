import { chromium, expect } from '@playwright/test'
import { onTestFinished } from 'vitest'
import { despiteNetworkChanges, loadWebUi } from '../../src/host/web-ui/page-load.ts'
import { WEB_UI } from '../../src/host/web-ui/selectors.ts'
import { findOnPath } from '../../src/util/process.ts'

export async function newPage() {
  const executablePath = process.env.CHROMIUM_BIN ?? findOnPath('chromium')[0]
  const browser = await chromium.launch({ executablePath })
  onTestFinished(() => browser.close())
  // With no GPU, the Web UI's animations take a whole core while a turn runs or the page reconnects.
  const context = await browser.newContext({ locale: 'en-US', reducedMotion: 'reduce' })
  const page = await context.newPage()
  const troubles = []
  page.on('requestfailed', (request) => troubles.push(`${request.failure()?.errorText} ${request.url()}`))
  page.on('response', (reply) => reply.status() >= 400 && troubles.push(`${reply.status()} ${reply.url()}`))
  page.on('pageerror', (error) => troubles.push(error.message))
  onTestFinished(async ({ task }) => {
    if (task.result?.state !== 'fail') return
    const shown = await page.innerText('body').catch(String)
    console.log(`The page ${page.url()} showed:\n${shown}\n${troubles.slice(-10).join('\n')}`)
  })
  return page
}

export async function openPage(url) {
  const page = await newPage()
  await page.goto(url)
  return page
}

/** Opens the Web UI as the fixtures do, which matters while other tests start containers. */
export async function openChat(url) {
  const page = await newPage()
  await despiteNetworkChanges(page, () => loadWebUi(page, url))
  return page
}

/** Sends a prompt, waits for the end of the turn and returns the last reply. */
export async function ask(page, prompt, timeout = 30_000) {
  const turns = page.locator('[data-turn-tail]')
  const composer = page.getByRole('textbox', { name: WEB_UI.composer })
  await composer.fill(prompt)
  const before = await turns.count()
  await page.getByRole('button', { name: 'Send message' }).click()
  await expect(turns).toHaveCount(before + 1, { timeout })
  return page.locator('[data-chat-flow-kind="assistant-step"]').last().innerText()
}
