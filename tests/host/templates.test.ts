import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect as expectPage } from '@playwright/test'
import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { ask, openPage } from '../support/browser.ts'
import { HOST_MEASURED, edit, newMachine, read, realRegistry, writeFiles } from '../support/machine.ts'
import { asProject } from '../support/project.ts'
import { expectWorkflowGreen } from '../support/workflow.ts'

/** For each template: a save, and how it shows in the page. */
const EDITS = {
  tool: [
    'src/index.ts',
    '${count} words',
    '${count} WORDS',
    (page) => ask(page, 'call count_words {"text":"a b"}'),
    '2 WORDS',
  ],
  'mcp-bridge': [
    'src/server.ts',
    'String(a + b)',
    '`sum ${a + b}`',
    (page) => ask(page, 'call mcp__my-thing__add {"a":1,"b":2}'),
    'sum 3',
  ],
  'web-ui': [
    'src/client/locales.ts',
    'Tip of the day',
    'Fresh tip',
    async (page) => {
      await expectPage(page.getByRole('region', { name: 'Fresh tip' })).toContainText('Save a file')
      return page.evaluate(() => window.notReloaded)
    },
    'the same page',
  ],
}

async function expectPageCovered(run, cwd) {
  edit(
    join(cwd, 'src/client/index.tsx'),
    'export function apply',
    'export function unused() {\n  console.log(1)\n}\nexport function apply',
  )
  const { status, output } = await run('coverage:e2e', [], HOST_MEASURED)
  expect([status, output]).toEqual([0, expect.stringMatching(/Card\.tsx +\| +100 .*\n +index\.tsx +\| +[1-9]\d[. ]/)])
}

test.each([...Object.keys(EDITS), 'settings', 'hooks'])(
  '%s: new, its workflow as made, and an edit seen in the browser',
  { timeout: 400_000 },
  async (template) => {
    const machine = newMachine(template === 'mcp-bridge' ? realRegistry : {})
    const cwd = join(machine.dir, 'My Thing')
    expect((await machine.cli(['new', 'My Thing', '--template', template])).status).toBe(0)
    const run = asProject(machine, cwd)
    expect(await expectWorkflowGreen(machine, cwd, '.github/workflows/ci.yml')).toEqual([defaultVersion()])
    if (!EDITS[template]) return
    if (template === 'web-ui') await expectPageCovered(run, cwd)

    writeFiles(cwd, { 'dsh-dev.yml': `${read(cwd, 'dsh-dev.yml')}companions: []\n` })
    const dev = machine.startCli(['dev', '--port', '0'], { cwd })
    const page = await openPage((await dev.next(/Open (\S+)\n/))[1])
    await page.getByRole('textbox').last().waitFor()
    await page.evaluate(() => (window.notReloaded = 'the same page'))
    const [file, from, to, look, seen] = EDITS[template]
    edit(join(cwd, file), from, to)
    await dev.next(/Reloaded in/)
    expect(await look(page)).toContain(seen)
  },
)

test('the coverage gate fails on code that no test runs', async () => {
  const machine = newMachine()
  await machine.cli(['new', 'thing'])
  const cwd = join(machine.dir, 'thing')
  writeFiles(cwd, {
    'src/index.ts': `${read(cwd, 'src/index.ts')}\nexport function unused(): void {\n${'  console.log(1)\n'.repeat(9)}}\n`,
  })
  expect(await asProject(machine, cwd)('coverage:ci')).toMatchObject({
    status: 1,
    output: expect.stringContaining('does not meet global threshold (85%)'),
  })
})

test('a folder that is not empty is refused, and left as it is', async () => {
  const machine = newMachine()
  writeFiles(machine.dir, { 'used/mine.txt': '' })
  expect(await machine.cli(['new', 'used'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not an empty folder'),
  })
  expect(readdirSync(join(machine.dir, 'used'))).toEqual(['mine.txt'])
})
