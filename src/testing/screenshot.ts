import type { Page, TestInfo } from '@playwright/test'
import { redactor } from '../report/redactor.ts'

/** The page as a failed test left it, with names in place of secrets. */
export async function attachScreenshot(page: Page, info: TestInfo): Promise<void> {
  const holders = await page.evaluateHandle(() => {
    const found: (Text | HTMLInputElement)[] = [
      ...document.querySelectorAll<HTMLInputElement>('input:not([type=file]), textarea'),
    ]
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT)
    while (walker.nextNode()) found.push(walker.currentNode as Text)
    return found
  })
  const texts = await holders.evaluate((all) => all.map((one) => (one instanceof Text ? one.data : one.value)))
  await holders.evaluate(
    (all, redacted) => {
      for (const [index, holder] of all.entries()) {
        if (holder instanceof Text) holder.data = redacted[index] ?? ''
        else holder.value = redacted[index] ?? ''
      }
    },
    texts.map((text) => redactor.redact(text)),
  )
  const path = info.outputPath('test-failed.png')
  await page.screenshot({ path, timeout: 5000 })
  await info.attach('screenshot', { path })
}
