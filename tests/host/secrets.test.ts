import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { TAPE_FOLDER } from '../../src/model/tape/folder.ts'
import { startDev } from '../support/dev.ts'
import { ANY_HOST, edit, newMachine, read, snapshot } from '../support/machine.ts'
import { connectMcp } from '../support/mcp-client.ts'
import { startModel } from '../support/model.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

const SECRETS = {
  GITHUB_PAT: 'hunterA/with+signs "quoted"',
  SMTP_PASS: 'hunterB-smtp',
  STRIPE_KEY: 'hunterH-stripe',
  BASIC_AUTH: 'admin:hunterI-basic',
  SEARCH_URL: 'https://search.invalid/v1?q=1&api_key=hunterJ-query',
  REMOTE: 'https://hunterK0token@git.invalid/repo',
  DATABASE_URL: 'postgres://app:hunterC%40db@db.invalid/app',
  SIGNING_KEY: '-----BEGIN KEY-----\nhunterD-line-one\nhunterD-line-two\n-----END KEY-----',
}

const SPILL = `${JSON.stringify(Object.keys(SECRETS))}.map((name) => process.env[name]).concat(config.dial)
  .flatMap((text) => [text, encodeURIComponent(text), JSON.stringify(text)]).concat(config.projectKey).join(' ')`

function leakyPlugin(machine, files) {
  const cwd = writePlugin({
    head: "import Schema from '@deepseek-ai/schemastery'\nexport const Config = Schema.object({ dial: Schema.string().role('secret'), projectKey: Schema.string() })",
    body: `process.stdout.write('dial hun'); setTimeout(() => console.log(config.dial.slice(3)), 400)\n${toolSource('spill', SPILL)}`,
    manifest: {
      scripts: {
        unit: 'vitest run --testTimeout 60000 tests/unit',
        e2e: 'playwright test --trace=retain-on-failure --reporter=list,junit,json,html',
      },
    },
    files: {
      'dsh-dev.yml': `companions: []\nenv: [${Object.keys(SECRETS)}]\nconfig: { sample: { dial: hunterE-dial, projectKey: ALPHA-TEAM } }`,
      ...files,
    },
  })
  return { cwd, run: asProject(machine, cwd) }
}

test(
  'no spelling of a secret reaches a tape; another secret replays, and another projectKey does not',
  { timeout: 240_000 },
  async () => {
    const machine = newMachine({
      ...ANY_HOST,
      ...SECRETS,
      TESTS_TOKEN: 'hunterG-outer',
      LLM_BASE_URL: (await startModel()).baseUrl,
    })
    const { cwd, run } = leakyPlugin(machine, {
      'tests/unit/spill.test.ts': `import { expect, test } from 'dsh-dev-platform/vitest'
test('spills', async ({ dsh }) => expect(await dsh.send('call spill ' + JSON.stringify({ text: process.env.TESTS_TOKEN }))).toHaveToolResult('spill', process.env.SMTP_PASS))`,
    })
    const recorded = await run('unit', [], { E2E_MODEL: 'record' })
    expect(recorded.status, recorded.output).toBe(0)
    const tapes = JSON.stringify(snapshot(join(cwd, TAPE_FOLDER)))
    expect(tapes).toContain('secret.GITHUB_PAT:url')
    expect(tapes).not.toMatch(/hunter|ALPHA/)

    const replayed = await run('unit', [], { SMTP_PASS: 'hunterF-other' })
    expect(replayed.status, replayed.output).toBe(0)
    edit(join(cwd, 'dsh-dev.yml'), 'ALPHA', 'OMEGA')
    const changed = await run('unit')
    expect([changed.status, changed.output]).toEqual([1, expect.stringContaining('projectKey')])
  },
)

function failingTest(runner) {
  return `import { expect, test } from 'dsh-dev-platform/${runner}'
test('fails', async ({ dsh }) => {
  const { text } = await dsh.call('spill')
  console.log('printed', text)
  expect.soft(process.env.GITHUB_PAT.repeat(3)).toBe('something else')
  expect({ text }).toEqual({ text: text.slice(2) })
})`
}

/** Runs a script whose tests fail, and returns its output. */
async function expectMaskedFailure(run, script) {
  const { status, output } = await run(script, [], { PLAYWRIGHT_HTML_OPEN: 'never' })
  expect(status, output).toBe(1)
  expect(output).not.toContain('hunter')
  return output
}

/** Runs Playwright tests that fail, and returns their output and the text of their traces. */
async function failInPlaywright(spec, files = {}) {
  const { cwd, run } = leakyPlugin(newMachine({ ...ANY_HOST, ...SECRETS }), {
    'tests/e2e/fails.spec.ts': spec,
    'playwright.config.ts': "import { dshConfig } from 'dsh-dev-platform/playwright'\nexport default dshConfig()",
    ...files,
  })
  const output = await expectMaskedFailure(run, 'e2e')
  const reports = snapshot(join(cwd, 'reports'))
  expect(JSON.stringify([reports, snapshot(join(cwd, 'playwright-report/data'))])).not.toContain('hunter')
  const traced = globSync('{reports,playwright-report}/**/*.zip', { cwd })
    .flatMap((file) => Object.values(unzipSync(readFileSync(join(cwd, file)))))
    .map((bytes) => strFromU8(bytes))
    .join('\n')
  expect(traced.match(/.{0,80}hunter.{0,20}/g)).toBeNull()
  return { cwd, output, traced, reportFiles: Object.keys(reports).join() }
}

test("a failing vitest test's output holds no secret", async () => {
  const { run } = leakyPlugin(newMachine({ ...ANY_HOST, ...SECRETS }), {
    'tests/unit/fails.test.ts': failingTest('vitest'),
  })
  expect(await expectMaskedFailure(run, 'unit')).toContain('printed ⟦secret.GITHUB_PAT⟧')
})

test("a failing Playwright test's output and reports hold no secret", async () => {
  const { output, traced } = await failInPlaywright(failingTest('playwright'))
  expect(output).toContain('printed ⟦secret.GITHUB_PAT⟧')
  expect(traced).toContain('⟦secret.GITHUB_PAT⟧')
})

test("a secret in a page reaches no screenshot or trace, and the author's attached files stay as they are", async () => {
  const spec = `import { test } from 'dsh-dev-platform/playwright'
test.extend({ page: async ({ page }, use) => (await use(page), console.log('shot', await page.innerText('body') === 'key ⟦secret.SMTP_PASS⟧')) })('shows one', async ({ dsh, page }) => {
  await page.goto('data:text/html,key ' + process.env.SMTP_PASS)
  throw new Error('shown')
})
test('attaches', ({}, info) => {
  for (const path of ['gbk.csv', 'mine.txt']) info.attachments.push({ name: path, path, contentType: 'text/plain' })
  throw new Error('attached')
})`
  const { cwd, output, traced, reportFiles } = await failInPlaywright(spec, {
    'gbk.csv': Buffer.from('c4e3bac3', 'hex'),
    'mine.txt': SECRETS.SMTP_PASS,
  })
  expect(output).toContain('shot true')
  expect(traced).toContain('key ⟦secret.SMTP_PASS⟧')
  expect(reportFiles).toMatch(/error-context\.md.*test-failed\.png/)
  expect(snapshot(cwd)).toMatchObject({ 'gbk.csv': '\xC4\xE3\xBA\xC3', 'mine.txt': SECRETS.SMTP_PASS })
})

test('dev masks what the schema marks, even when it is printed in two pieces; call and mcp give no secret', async () => {
  const machine = newMachine(SECRETS)
  const { cwd } = leakyPlugin(machine)
  const dev = await startDev(machine, cwd)
  await expect.poll(() => dev.seen.output).toContain('⟦secret.dial⟧')
  expect(dev.seen.output).not.toMatch(/hun|terE/)
  const { use } = await connectMcp(machine, cwd)
  const answers = [(await machine.cli(['call', 'spill'], { cwd })).output, await use('call_tool', { name: 'spill' })]
  for (const answer of answers) {
    expect(answer).toContain('⟦secret.STRIPE_KEY⟧')
    expect(answer).not.toMatch(/hunter|ALPHA/)
  }
})

test('no report of check holds a secret, not even that of a URL in the code', async () => {
  const machine = newMachine(SECRETS)
  const variables = Object.keys(SECRETS).map((name) => `process.env.${name}`)
  const urls = 'https://a.invalid/?api_key=hunterL-code https://hunterM0code@b.invalid/'
  const cwd = writePlugin({
    body: `const message = [${variables}, '${urls}'].join(' ')
throw new Error(message.replaceAll('\\n', ' '))`,
    files: { 'dsh-dev.yml': `env: [${Object.keys(SECRETS)}]` },
  })
  const { output } = await machine.cli(['check', '--sarif', 'found.sarif', '--junit', 'found.xml'], { cwd })
  for (const report of [output, read(cwd, 'found.sarif'), read(cwd, 'found.xml')]) {
    expect(report).toContain('https://⟦secret.user⟧@b.invalid/')
    expect(report).not.toContain('hunter')
  }
})
