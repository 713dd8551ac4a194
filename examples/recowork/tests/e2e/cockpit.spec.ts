import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base, expect } from 'dsh-dev-platform/playwright'
import { withRoot } from '../roots.ts'

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- a fixture's first argument must be a pattern
  folders: ({}, use) => withRoot(use),
  dshOptions: ({ folders }, use) => use(folders.options),
})

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

const BRIEF = `\uFEFF# Brief\r\n## Background\r\nMembers book courts &lt;b>by phone&lt;/b>.\r\n## Goals\r\n- Book online\r\n## Scope\r\nTennis only
## Current Status\r\nChoosing a calendar\r\n## Non-Goals\r\n${'- Golf\n'.repeat(12)}`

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
  const create = async (name) => {
    await cockpit.getByRole('tab', { name: 'New workspace' }).click()
    await cockpit.getByLabel('Folder name').fill(name)
    await press('Review')
    await press('Create')
  }
  await create('slow')
  await expect.poll(() => readdirSync(root)).toHaveLength(1)
  await press('Cancel')
  await expect.poll(() => readdirSync(root)).toEqual([])
  await cockpit.getByLabel('Folder name').fill('court-booking')
  await press('Review')
  await expect(cockpit).toContainText(`Create ${join(root, 'court-booking')}?`)
  expect(readdirSync(root)).toEqual([])
  await press('Create')
  await expect(cockpit.getByRole('definition')).toHaveText(Array(4).fill('None recorded'))

  const chosen = cockpit.getByRole('combobox', { name: 'Workspace' })
  for (const [typed, name] of [
    ['x/acme', 'x/acme'],
    ['tennis/', 'tennis'],
    ['./padel', 'padel'],
  ]) {
    await create(typed)
    await expect(chosen).toHaveValue(name)
  }
  rmSync(join(root, 'padel/workspace/open-questions.md'))
  await page.reload()
  await expect(chosen).toHaveValue('padel')
  await expect(cockpit.getByRole('definition').first()).toHaveText('workspace/open-questions.md is missing.')
  await expect(chosen.getByRole('option')).toHaveText(['court-booking', 'padel', 'tennis', 'x/acme'])
  await chosen.selectOption('court-booking')

  const documents = join(root, 'court-booking/workspace')
  writeFileSync(join(documents, 'project-brief.md'), BRIEF)
  writeFileSync(
    join(documents, 'open-questions.md'),
    '## Questions\n- Colours?\n## Blocked Decisions\n- Who takes payments?\n',
  )
  await press('Refresh')
  const facts = [
    'Who takes payments?',
    'Colours?',
    'Choosing a calendar',
    /^BackgroundMembers book courts <b>by phone<\/b>.GoalsBook onlineScopeTennis onlyNon-Goals(Golf){10}(2 more|还有 2 项)GolfGolf$/,
  ]
  await expect(cockpit.getByRole('definition')).toHaveText(facts)
  await page.screenshot({ path: info.outputPath('cockpit-en.png') })
  await press('Copy prompt')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /wait for my explicit confirmation.*The workspace's documents rule/,
  )
  await cockpit.getByRole('tab', { name: 'Status' }).click()
  await expect(cockpit).toContainText('methods/role-contract.md')

  await dsh.setLocale('zh')
  await cockpit.getByRole('tab', { name: '新建工作区' }).click()
  for (const [name, refusal] of [
    ['squash ', '空格'],
    ['tennis/AGENTS.md/x', 'AGENTS.md 是文件'],
  ]) {
    await cockpit.getByLabel('文件夹名称').fill(name)
    await press('检查')
    await expect(cockpit.getByRole('alert')).toContainText(refusal)
  }
  await cockpit.getByRole('tab', { name: '总览' }).click()
  await page.emulateMedia({ colorScheme: 'dark' })
  const lightness = () =>
    cockpit
      .getByRole('option')
      .first()
      .evaluate((option) => {
        const { color, backgroundColor } = getComputedStyle(option)
        return [color, backgroundColor].map((value) =>
          value.startsWith('rgb(') ? Math.round(parseInt(value.slice(4)) / 255) : value,
        )
      })
  await expect.poll(lightness).toEqual([1, 0])
  await expect(cockpit.getByRole('definition')).toHaveText(facts)
  await page.screenshot({ path: info.outputPath('cockpit-zh.png') })

  dsh.model.script({ calls: [{ tool: 'recowork_status', args: { root, destination: 'court-booking' } }] }, '好的。')
  await cockpit.getByRole('button', { name: '继续' }).dblclick()
  expect(await dsh.turn()).toHaveToolResult('recowork_status', 'Who takes payments?')
  expect(JSON.stringify(dsh.model.requests[0].messages)).toContain('以工作区文档为准')
  expect(JSON.stringify(await dsh.events('user/message')).match(/请继续/g)).toHaveLength(1)
  expect(dsh.model.requests).toHaveLength(2)
  expect(dsh.model.requests[0].messages[0].content).toContain(`The allowed roots are: ${root}`)
})
