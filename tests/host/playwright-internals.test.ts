// Canaries for src/testing/playwright-internals.ts. When one fails, the installed Playwright has changed a private part.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { TRACE_ENTRY } from '../../src/testing/playwright-internals.ts'
import { ROOT, newMachine, read, writeFiles } from '../support/machine.ts'
import { asProject } from '../support/project.ts'
import { runPlaywright } from '../support/runners.ts'

const IMPORT = "import { test } from 'dsh-dev-platform/playwright'"

async function runSpec(source, args = []) {
  const machine = newMachine({ SOME_TOKEN: 'hunter2hunter2' })
  const cwd = writeFiles(join(machine.dir, 'project'), { 'package.json': { type: 'module' }, 'a.spec.ts': source })
  asProject(machine, cwd)
  const result = await runPlaywright(machine, cwd, { args })
  return { ...result, cwd, report: read(machine.dir, 'playwright.json') }
}

test("a worker's errors, steps, output and attachments all pass the filter", async () => {
  const { report } = await runSpec(`${IMPORT}
    const secret = process.env.SOME_TOKEN
    test('spills', async ({}, info) => {
      console.log('stdout', secret)
      process.stderr.write(Buffer.from('stderr ' + secret))
      await info.attach('note', { body: 'body ' + secret, contentType: 'text/plain' })
      await test.step('step ' + secret, () => {
        throw new Error('error ' + secret)
      })
    })`)
  const [result] = JSON.parse(report).suites[0].specs[0].tests[0].results
  const base64 = (text) => Buffer.from(text).toString('base64')
  expect(result).toMatchObject({
    stdout: [{ text: 'stdout ⟦secret.SOME_TOKEN⟧\n' }],
    stderr: [{ text: 'stderr ⟦secret.SOME_TOKEN⟧' }],
    steps: [{ title: 'step ⟦secret.SOME_TOKEN⟧' }],
    error: { message: 'Error: error ⟦secret.SOME_TOKEN⟧' },
  })
  expect(result.attachments[0].body).toBe(base64('body ⟦secret.SOME_TOKEN⟧'))
  expect(report).not.toContain('hunter2')
})

test('a test fails before it runs if events do not pass the filter', async () => {
  const { tests } = await runSpec(`const send = process.send
    const { test } = await import('dsh-dev-platform/playwright')
    process.send = send
    test('unfiltered', () => {})`)
  expect(tests).toEqual({ unfiltered: expect.stringContaining('process.send') })
})

test('a test fails if an event lacks the field that is filtered', async () => {
  const { tests } = await runSpec(`${IMPORT}
    const send = process.send
    process.send = (message) => {
      if (message.params?.method === 'stepBegin') delete message.params.params.title
      return send(message)
    }
    test('renamed', () => {})`)
  expect(tests).toEqual({ renamed: expect.stringContaining('"stepBegin" has no field "title"') })
})

test("a trace's events and film strip are where they are looked for", async () => {
  const { cwd } = await runSpec(
    `${IMPORT}
    test('draws', async ({ page }) => {
      await page.setContent('<button>Press</button>')
      await page.getByRole('button').click()
      await page.screenshot()
    })`,
    ['--trace=on'],
  )
  const [trace] = globSync('test-results/**/trace.zip', { cwd })
  const names = Object.keys(unzipSync(readFileSync(join(cwd, trace))))
  const pictures = names.filter((name) => /\.(jpe?g|png|webp|webm)$/.test(name))
  expect(pictures).not.toEqual([])
  expect(pictures.filter((name) => !TRACE_ENTRY.filmStrip.test(name))).toEqual([])
  expect(names.filter((name) => TRACE_ENTRY.events.test(name))).not.toEqual([])
})

test('watch mode is still chosen by PWTEST_WATCH', () => {
  const cwd = join(ROOT, 'node_modules/playwright/lib')
  const readers = globSync('**/*.js', { cwd }).filter((file) => read(cwd, file).includes('process.env.PWTEST_WATCH'))
  expect(readers).not.toEqual([])
})
