import { expect, test } from 'dsh-dev-platform/playwright'

// These tests change nothing in the host, so they share one.
test.use({ dshOptions: { isolate: false, pluginConfig: { 'dsh-my-plugin': { tip: 'Drink water.' } } } })

for (const [locale, title] of [
  ['en-US', 'Tip of the day'],
  ['zh-CN', '今日提示'],
]) {
  test.describe(locale, () => {
    test.use({ locale })

    test('the card shows the tip above the composer', async ({ dsh, page }) => {
      await expect(dsh.composer).toBeVisible()
      await expect(page.getByRole('region', { name: title })).toContainText('Drink water.')
    })
  })
}
