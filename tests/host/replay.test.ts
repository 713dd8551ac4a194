import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import {
  ANY_HOST,
  HOST_MEASURED,
  UNMEASURED,
  edit,
  newMachine,
  read,
  snapshot,
  tempDir,
  writeFiles,
} from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

const TAPES = 'tests/fixtures/model-tape'

const JOURNEY = `import { expect, test } from 'dsh-dev-platform/playwright'
test.use({ dshOptions: { files: { 'note.txt': 'from the workspace' }, titles: true } })
test('a journey', async ({ dsh }) => {
  await dsh.send('call greet {"name":"Ada"}')
  if (process.env.STOP_EARLY) return
  const turn = await dsh.send('call read ' + JSON.stringify({ file_path: dsh.workspace + '/note.txt' }))
  expect(turn).toHaveToolResult('read', 'from the workspace')
  expect(process.env.FAIL_LATE).toBeUndefined()
})
`

function helloWith(files) {
  const dir = copyOfHello()
  rmSync(join(dir, 'tests'), { recursive: true })
  return writeFiles(dir, files)
}

test('record, replay elsewhere, stamp; then each kind of change gets its verdict', { timeout: 400_000 }, async () => {
  const model = await startModel()
  const machine = newMachine(ANY_HOST)
  const first = helloWith({ 'tests/e2e/journey.spec.ts': JOURNEY })
  const record = (env) => runFirst('test:e2e:record', [], { LLM_BASE_URL: model.baseUrl, ...env })
  const runFirst = asProject(machine, first)
  const recorded = await record(HOST_MEASURED)
  expect(recorded.status, recorded.output).toBe(0)
  const tapes = snapshot(join(first, TAPES))
  expect(JSON.stringify(tapes)).not.toMatch(/dsh-test-|127\.0\.0\.1|\.cache/)
  expect((await record({ ...UNMEASURED, FAIL_LATE: '1' })).status).toBe(1)
  expect(snapshot(join(first, TAPES))).toEqual(tapes)

  const dir = join(tempDir(), 'another folder')
  cpSync(first, dir, { recursive: true })
  const run = asProject(machine, dir)
  const asked = model.requests.length
  const early = await run('corpus:stamp', ['--json'])
  expect([early.status, JSON.parse(early.stdout).error.code]).toEqual([1, 'NOT_REPLAYED'])
  const replayed = await run('test:e2e:replay', [], { LLM_BASE_URL: model.baseUrl })
  expect(replayed.status, replayed.output).toBe(0)
  expect(model.requests).toHaveLength(asked)
  expect((await run('corpus:stamp')).status).toBe(0)
  expect(await run('test:e2e:replay', [], { ...UNMEASURED, STOP_EARLY: '1' })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('2 recorded exchanges were never asked for'),
  })

  const source = join(dir, 'src/index.ts')
  edit(source, '${args.name}!', 'dear ${args.name}!')
  expect(await run('corpus:check')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^warn .*build has changed/),
  })
  const missed = await run('test:e2e:replay')
  expect([missed.status, missed.stdout]).toEqual([
    1,
    expect.stringMatching(/Hello, \{\+dear \+\}Ada![^]*npm run test:e2e:record -- tests\/e2e\/journey\.spec\.ts:3/),
  ])
  const results = join(
    dir,
    'reports/results',
    readdirSync(join(dir, 'reports/results')).find((name) => name.startsWith('journey')),
  )
  expect(read(results, 'tape-diff.txt')).toContain('{+dear +}')
  expect(['tape-journal.json', 'host.log'].filter((name) => !existsSync(join(results, name)))).toEqual([])

  edit(source, 'Greet a person', 'Salute a person')
  expect(await run('corpus:check')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/\[-Greet-\]\{\+Salute\+\}[^]*a-journey-\w+\.yml/),
  })
  expect(await run('test:e2e:replay', [], UNMEASURED)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('[-Greet-]{+Salute+}'),
  })
})

test('the committed journey, recorded from a real model, replays, and its stamp is current', async () => {
  const dir = copyOfHello()
  // No model reads a slash command.
  edit(
    join(dir, 'src/index.ts'),
    '  ctx.tools.register(',
    "  ctx.inject(['commands'], (own) => void own.commands.register({ name: 'hi', description: 'Hi', handler() {} }))\n  ctx.tools.register(",
  )
  const machine = newMachine()
  const run = asProject(machine, dir)
  for (const script of ['corpus:check', 'test:e2e:replay']) {
    const { status, output } = await run(script, [], UNMEASURED)
    expect(status, output).toBe(0)
  }
})

test('a tape whose test is gone is pruned, but only with --yes', async () => {
  const dir = copyOfHello()
  const machine = newMachine()
  asProject(machine, dir)
  const prune = (...flags) => machine.cli(['corpus', 'prune', ...flags], { cwd: dir })
  expect((await prune()).stdout).toContain('Every tape has a test')
  const spec = join(dir, 'tests/e2e/greet.spec.ts')
  edit(spec, "test('", "test(('")
  expect(await prune()).toMatchObject({ status: 1, stderr: expect.stringContaining('cannot list the tests') })
  edit(spec, "test(('", "if (process.env.SLOW) test('")
  const tapes = snapshot(join(dir, TAPES))
  expect((await prune()).stdout).toMatch(/the-model-greets-ada[^]*Nothing was removed/)
  expect(snapshot(join(dir, TAPES))).toEqual(tapes)
  expect((await prune('--yes')).stdout).toMatch(/^Removed .*the-model-greets-ada/)
  expect(Object.keys(snapshot(join(dir, TAPES))).filter((name) => name.endsWith('.yml'))).toEqual([])
  expect((await machine.cli(['corpus', 'check'], { cwd: dir })).stdout).toContain('none is stale')
})

const FIXTURE_TESTS = `import { expect, test } from 'dsh-dev-platform/playwright'
const outside = (dsh, name) => ({ tool: 'bash', args: { command: 'echo ran-' + name, description: 'x', sandbox_permissions: 'danger-full-access', justification: 'a test' } })

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN', dshOptions: { pluginConfig: { hello: { greeting: '你好' } } } })
  test('approvals are answered', async ({ dsh }) => {
    dsh.model.script({ calls: [outside(dsh, 'yes'), { tool: 'greet', args: { name: 'Ada' } }] }, 'one', { calls: [outside(dsh, 'no')] }, 'two')
    const allowed = await dsh.send('first', { approvals: 'allow' })
    expect(allowed).toHaveToolResult('bash', 'ran-yes')
    expect(allowed).toHaveToolResult('greet', '你好, Ada!')
    await dsh.submit('second')
    await dsh.answer('reject')
    expect(await dsh.turn()).not.toHaveToolResult('bash', 'ran-no')
    await expect(dsh.replies.last()).toHaveText('two')
  })
})
test('a matcher says what it saw', async ({ dsh }) => {
  dsh.model.script()
  expect(await dsh.send('call greet {"name":"Ada"}')).toHaveCalledTool('greet', { name: 'Bo' })
})
test('a miss fails a test that carries on', async ({ dsh }) => {
  await dsh.send('hello').catch(() => {})
})
test.describe('with a plugin that logs an error', () => {
  test.use({ dshOptions: { env: { COMPLAIN: '1', THE_KEY: 'hunter2hunter2' } } })
  test('the test fails', async ({ dsh }) => {
    await expect(dsh.composer).toBeVisible()
  })
})
`

test('the fixtures, in two workers and two shards', { timeout: 300_000 }, async () => {
  const dir = helloWith({ 'tests/e2e/fixtures.spec.ts': FIXTURE_TESTS })
  edit(
    join(dir, 'src/index.ts'),
    '  ctx.tools.register(',
    "  if (process.env.COMPLAIN) ctx.logger.error('bad key', process.env.THE_KEY)\n  ctx.tools.register(",
  )
  const run = asProject(newMachine(), dir)
  const outcomes = {}
  const collect = ({ specs = [], suites = [] }) => {
    for (const { title, tests } of specs)
      outcomes[title] = tests[0].results[0].errors.map((error) => error.message).join() || 'passed'
    suites.forEach(collect)
  }
  for (const shard of ['1/2', '2/2']) {
    collect(JSON.parse((await run('test:e2e:replay', ['--workers=2', `--shard=${shard}`, '--reporter=json'])).stdout))
  }
  expect(outcomes).toEqual({
    'approvals are answered': 'passed',
    'a matcher says what it saw': expect.stringContaining('called greet {"name":"Ada"}, which returned "Hello, Ada!"'),
    'a miss fails a test that carries on': expect.stringContaining('has no tape'),
    'the test fails': expect.stringContaining('swallowed an error: [hello] bad key ⟦secret.THE_KEY⟧'),
  })
})
