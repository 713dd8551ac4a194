import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base, expect } from 'dsh-dev-platform/playwright'
import { withRoot } from '../roots.ts'

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- a fixture's first argument must be a pattern
  folders: ({}, use) => withRoot(use),
  dshOptions: ({ folders }, use) => use(folders.options),
})

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

const BRIEF = `\uFEFF# Brief\r\n## Background\r\nMembers book courts <b>by phone</b>.\r\n## Goals\r\n- Book online\r\n## Scope\r\nTennis only
## Current Status\r\nChoosing a calendar\r\n## Constraints\r\nA fourth point`

test('make a workspace, see where it stands, change language, and continue', async ({
  dsh,
  page,
  folders: { root },
}, info) => {
  const cockpit = page.getByRole('region', { name: 'RecoWork' })
  const press = (name) => cockpit.getByRole('button', { name, exact: true }).click()
  await press('RecoWork')
  await expect(cockpit).toContainText('This root has no workspace.')

  await cockpit.getByRole('tab', { name: 'New workspace' }).click()
  await cockpit.getByLabel('Folder name').fill('../out')
  await press('Review')
  await expect(cockpit.getByRole('alert')).toContainText('relative path')
  await cockpit.getByLabel('Folder name').fill('court-booking')
  await press('Review')
  await expect(cockpit).toContainText(`Create ${join(root, 'court-booking')}?`)
  expect(readdirSync(root)).toEqual([])
  await press('Create')
  await expect(cockpit.getByRole('definition')).toHaveText(['None recorded', 'None recorded', 'None recorded'])

  const documents = join(root, 'court-booking/workspace')
  writeFileSync(join(documents, 'project-brief.md'), BRIEF)
  writeFileSync(
    join(documents, 'open-questions.md'),
    '## Questions\n- Colours?\n## Blocked Decisions\n- Who takes payments?\n',
  )
  await press('Refresh')
  const facts = [
    'Who takes payments?',
    'Choosing a calendar',
    'Members book courts <b>by phone</b>.Book onlineTennis only',
  ]
  await expect(cockpit.getByRole('definition')).toHaveText(facts)
  await page.screenshot({ path: info.outputPath('cockpit-en.png') })
  await press('Copy prompt')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("The workspace's documents rule")
  await cockpit.getByRole('tab', { name: 'Status' }).click()
  await expect(cockpit).toContainText('methods/role-contract.md')

  await dsh.setLocale('zh')
  await cockpit.getByRole('tab', { name: '总览' }).click()
  await expect(cockpit.getByRole('definition')).toHaveText(facts)
  await page.screenshot({ path: info.outputPath('cockpit-zh.png') })

  dsh.model.script({ calls: [{ tool: 'recowork_status', args: { root, destination: 'court-booking' } }] }, '好的。')
  await press('继续')
  expect(await dsh.turn()).toHaveToolResult('recowork_status', 'Who takes payments?')
  expect(JSON.stringify(dsh.model.requests[0].messages)).toContain('以工作区文档为准')
  expect(dsh.model.requests[0].messages[0].content).toContain(`The allowed roots are: ${root}`)
})
