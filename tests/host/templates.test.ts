import { cpSync, globSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect as expectPage } from '@playwright/test'
import { afterAll, describe, expect, test } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { TAPE_FOLDER } from '../../src/model/tape/folder.ts'
import { openPage } from '../support/browser.ts'
import { startDev } from '../support/dev.ts'
import {
  HOST_MEASURED,
  ROOT,
  UNMEASURED,
  edit,
  newMachine,
  read,
  realRegistry,
  writeFiles,
} from '../support/machine.ts'
import { asProject } from '../support/project.ts'
import { expectGatesGreen, expectWorkflowGreen } from '../support/workflow.ts'

const WORKFLOW = '.github/workflows/ci.yml'
const LONG = { timeout: 400_000 }

/** What `new` wrote for each template. It boots a host, so it runs once, and later tests get a copy. */
const made = new Map()
afterAll(() => {
  for (const folder of made.values()) rmSync(folder, { recursive: true })
})

async function newPlugin(template) {
  const machine = newMachine(template === 'mcp-bridge' ? realRegistry : {})
  const cwd = join(machine.dir, 'My Thing')
  const asItIs = { recursive: true, verbatimSymlinks: true }
  if (made.has(template)) {
    cpSync(made.get(template), cwd, asItIs)
  } else {
    const { status, output } = await machine.cli(['new', 'My Thing', '--template', template])
    if (status !== 0) throw new Error(output)
    made.set(template, mkdtempSync(join(tmpdir(), 'dsh-test-')))
    cpSync(cwd, made.get(template), asItIs)
  }
  return { machine, cwd, run: asProject(machine, cwd) }
}

test('tool: its whole workflow is green as made', LONG, async () => {
  const { machine, cwd } = await newPlugin('tool')
  expect(await expectWorkflowGreen(machine, cwd, WORKFLOW)).toEqual([defaultVersion()])
})

// They have the same workflow and no tapes, so only the steps that depend on the plugin's code are run again.
test.each(['mcp-bridge', 'web-ui', 'settings', 'hooks'])('%s: its gates are green as made', LONG, async (template) => {
  const { machine, cwd } = await newPlugin(template)
  expect(read(cwd, WORKFLOW)).toBe(read(ROOT, 'templates/common/_github/workflows/ci.yml'))
  expect(globSync('**/*.yml', { cwd: join(cwd, TAPE_FOLDER) })).toEqual([])
  await expectGatesGreen(machine, cwd, WORKFLOW, defaultVersion(), 'npx dsh-dev corpus check')
})

test.each(['mcp-bridge', 'settings', 'hooks'])('%s: its browser tests pass', async (template) => {
  const { run } = await newPlugin(template)
  const { status, output } = await run('test:e2e:replay', [], { ...UNMEASURED, CI: 'true' })
  expect(status, output).toBe(0)
})

test('web-ui: its browser tests pass, and coverage:e2e reports on the code in the page', async () => {
  const { cwd, run } = await newPlugin('web-ui')
  const unused = 'export function unused() {\n  console.log(1)\n}\n'
  edit(join(cwd, 'src/client/index.tsx'), 'export function apply', `${unused}export function apply`)
  const { status, output } = await run('coverage:e2e', [], { ...HOST_MEASURED, CI: 'true' })
  expect(status, output).toBe(0)
  expect(output).toMatch(/Card\.tsx +\| +100 .*\n +index\.tsx +\| +[1-9]\d[. ]/)
})

describe('under dev', () => {
  async function devOn(template) {
    const { machine, cwd } = await newPlugin(template)
    writeFiles(cwd, { 'dsh-dev.yml': `${read(cwd, 'dsh-dev.yml')}companions: []\n` })
    const dev = await startDev(machine, cwd)
    const save = async (file, from, to) => {
      edit(join(cwd, file), from, to)
      await dev.next(/Reloaded in/)
    }
    const call = async (tool, args) => {
      const { stdout } = await machine.cli(['call', '--dev', tool, JSON.stringify(args)], { cwd })
      return stdout
    }
    return { url: dev.url, save, call }
  }

  test('tool: a save changes what the tool returns', async () => {
    const { save, call } = await devOn('tool')
    await save('src/index.ts', '${count} words', '${count} WORDS')
    expect(await call('count_words', { text: 'a b' })).toBe('2 WORDS\n')
  })

  test('mcp-bridge: a save of the server changes what its tool returns', async () => {
    const { save, call } = await devOn('mcp-bridge')
    await save('src/server.ts', 'String(a + b)', '`sum ${a + b}`')
    expect(await call('mcp__my-thing__add', { a: 1, b: 2 })).toBe('sum 3\n')
  })

  test('web-ui: a save shows in the open page, with no reload', async () => {
    const { url, save } = await devOn('web-ui')
    const page = await openPage(url)
    await page.getByRole('textbox').last().waitFor()
    await page.evaluate(() => {
      window.isSamePage = true
    })
    await save('src/client/locales.ts', 'Tip of the day', 'Fresh tip')
    await expectPage(page.getByRole('region', { name: 'Fresh tip' })).toContainText('Save a file')
    expect(await page.evaluate(() => window.isSamePage)).toBe(true)
  })
})

test('the coverage gate fails on code that no test runs', async () => {
  const { cwd, run } = await newPlugin('tool')
  const unused = `export function unused(): void {\n${'  console.log(1)\n'.repeat(9)}}\n`
  writeFiles(cwd, { 'src/index.ts': `${read(cwd, 'src/index.ts')}\n${unused}` })
  expect(await run('coverage:ci', [], HOST_MEASURED)).toMatchObject({
    status: 1,
    output: expect.stringContaining('does not meet global threshold (85%)'),
  })
})

test('a folder that is not empty is refused, and left as it is', async () => {
  const machine = newMachine()
  writeFiles(machine.dir, { 'used/mine.txt': '' })
  const { status, stdout } = await machine.cli(['new', 'used', '--json'])
  expect([status, JSON.parse(stdout).error.code]).toEqual([2, 'NOT_EMPTY'])
  expect(readdirSync(join(machine.dir, 'used'))).toEqual(['mine.txt'])
})
