import { expect, test } from 'dsh-dev-platform/playwright'

test('the page shows what /note answers', async ({ dsh, page }) => {
  dsh.model.script('Hello.')
  await dsh.send('Hi.')

  await dsh.command('/note Buy milk')

  await expect(page.getByText('Noted. That makes 1.')).toBeVisible()
})
