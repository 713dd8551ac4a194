import { expect, test } from 'dsh-dev-platform/playwright'

test('what is saved on the page reaches the tool', async ({ dsh }) => {
  const page = await dsh.openSettings()
  await page.getByLabel('City').fill('Lima')
  await page.getByLabel('API key').fill('a-key-for-this-test')
  await page.getByRole('button', { name: 'Save' }).click()

  await expect(page).toContainText('Saved.')
  expect((await dsh.call('forecast_place')).text).toBe('Lima, with API key')
})
