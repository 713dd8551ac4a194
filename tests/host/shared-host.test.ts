import { globSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { TAPE_FOLDER } from '../../src/model/tape/folder.ts'
import { ANY_HOST, ROOT, newMachine, read } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'
import { runPlaywright, runVitest } from '../support/runners.ts'

const HEAD = `import { spawn } from 'node:child_process'
import fs from 'node:fs'
import Schema from '@deepseek-ai/schemastery'
const word = Schema.string().default('one')
export const Config = Schema.object({ word: word.volatile?.() ?? word })`

const BODY = `
if (process.env.AT_BOOT) ctx.logger.error('boot error')
process.on('SIGUSR2', () => {
  ctx.logger.error('late error')
  setTimeout(() => fs.writeFileSync(import.meta.dirname + '/logged', ''), 50)
})
${toolSource('pid', 'String(process.pid)')}
${toolSource('complain', "ctx.logger.error(args.text) ?? 'logged'")}
${toolSource('hang', "new Promise(() => fs.writeFileSync(import.meta.dirname + '/' + args.text, ''))")}
${toolSource('crash', 'process.exit(1)')}
${toolSource('child', "String(spawn('sleep', ['60']).pid)")}`

/** `isNew` says whether a test's host is another than that of the test before. */
function preamble(runner) {
  const use = runner === 'vitest' ? "test.override('dshOptions', all)" : 'test.use({ dshOptions: all })'
  return `import { existsSync, readdirSync } from 'node:fs'
import { expect, test } from 'dsh-dev-platform/${runner}'
function share(options) {
  const all = { isolate: false, ...options }
  ${use}
}
const pidOf = async (dsh) => (await dsh.call('pid')).text
let lastPid
async function isNew(dsh) {
  const before = lastPid
  lastPid = await pidOf(dsh)
  return lastPid !== before
}
share({})
`
}

function project(runner, tests, env = ANY_HOST) {
  const files =
    runner === 'vitest'
      ? { 'a.test.ts': preamble(runner) + tests }
      : {
          'tests/e2e/a.spec.ts': preamble(runner) + tests,
          'playwright.config.ts': read(ROOT, 'templates/common/playwright.config.ts'),
        }
  const cwd = writePlugin({ head: HEAD, body: BODY, files })
  const machine = newMachine(env)
  asProject(machine, cwd)
  const run = (options) =>
    runner === 'vitest'
      ? runVitest(machine, cwd, options)
      : runPlaywright(machine, cwd, { args: ['--workers=1'], ...options })
  return { cwd, run }
}

async function expectAllPassed(running) {
  const { status, output, tests } = await running
  expect(status, output).toBe(0)
  expect(new Set(Object.values(tests))).toEqual(new Set(['passed']))
}

describe.each(['vitest', 'playwright'])('in %s', (runner) => {
  test('tests share a host, and each has its own workspace, session, script, logs and allowed errors', async () => {
    const { run } = project(
      runner,
      `let first
      test('first', async ({ dsh }) => {
        await isNew(dsh)
        dsh.allowError(/expected/)
        dsh.seed({ 'mine.txt': '' })
        dsh.model.script({ calls: [{ tool: 'complain', args: { text: 'expected' } }] }, 'one')
        await dsh.send('the first prompt')
        first = { session: await dsh.session(), workspace: dsh.workspace }
      })
      test.describe('with files', () => {
        share({ files: { 'seeded.txt': '' } })
        test('second', async ({ dsh }) => {
          expect(await isNew(dsh)).toBe(false)
          expect(readdirSync(dsh.workspace)).toEqual(['seeded.txt'])
          dsh.model.script('two')
          expect((await dsh.send('the second prompt')).reply).toBe('two')
          expect(await dsh.session()).not.toBe(first.session)
          expect(dsh.model.requests).toHaveLength(1)
          expect(JSON.stringify(dsh.model.requests)).toContain(dsh.workspace)
          expect(JSON.stringify(dsh.model.requests)).not.toContain('the first prompt')
          expect(dsh.logs.filter(({ level }) => level === 'error')).toEqual([])
        })
      })
      test('third', async ({ dsh }) => {
        await dsh.call('complain', { text: 'expected' })
      })`,
      runner === 'vitest' ? {} : ANY_HOST,
    )
    const { tests, outside } = await run()
    expect(tests).toEqual({ first: 'passed', second: 'passed', third: expect.stringContaining('[sample] expected') })
    expect(outside).toEqual([])
  })

  test('an error that is logged between tests fails the run', async () => {
    const { run } = project(
      runner,
      `test('only', async ({ dsh }) => {
        await isNew(dsh)
      })
      test.afterAll(async () => {
        process.kill(Number(lastPid), 'SIGUSR2')
        while (!existsSync('logged')) await new Promise((wake) => setTimeout(wake, 20))
      })`,
    )
    expect(await run()).toMatchObject({
      status: 1,
      tests: { only: 'passed' },
      outside: [expect.stringContaining('[sample] late error')],
    })
  })
})

test('a tape that was recorded on a shared host replays alone, and the other way round', async () => {
  const model = await startModel()
  const { cwd, run } = project(
    'vitest',
    `const taped = (name) => test.describe(name, () => {
      const isolate = process.env.ALONE === name
      share({ isolate })
      if (!isolate) test('an earlier test', async ({ dsh }) => {
        dsh.model.script('Hello.')
        await dsh.send('Hi')
        await isNew(dsh)
      })
      test('uses its workspace', async ({ dsh }) => {
        expect(await isNew(dsh)).toBe(isolate)
        const command = 'touch made && pwd && basename "$PWD" && dirname "$PWD" && ls -A . && ls -d ../.git'
        expect(await dsh.send('call bash ' + JSON.stringify({ command, description: name }))).toHaveToolResult('bash', 'made')
        expect(existsSync(dsh.workspace + '/made')).toBe(true)
      })
    })
    taped('first')
    taped('second')`,
    { ...ANY_HOST, LLM_BASE_URL: model.baseUrl },
  )
  await expectAllPassed(run({ env: { ALONE: 'first', E2E_MODEL: 'record' } }))
  expect(globSync('*/*.yml', { cwd: join(cwd, TAPE_FOLDER) })).toHaveLength(2)
  await expectAllPassed(run({ env: { ALONE: 'second' } }))
})

test('a host is not passed on after a failure, a crash, or with work left running', async () => {
  const { run } = project(
    'vitest',
    `test('fails', async ({ dsh }) => {
      await isNew(dsh)
      throw new Error('on purpose')
    })
    test('crashes', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(true)
      await dsh.call('crash').catch(() => {})
    })
    test('leaves a process', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(true)
      await dsh.call('child')
    })
    test('leaves a turn', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(true)
      dsh.model.script({ calls: [{ tool: 'hang', args: { text: 'in-turn' } }] })
      dsh.send('Hi').catch(() => {})
      await expect.poll(() => existsSync('in-turn'), { timeout: 20_000 }).toBe(true)
    })
    test('leaves a call', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(true)
      dsh.call('hang', { text: 'in-call' }).catch(() => {})
      await expect.poll(() => existsSync('in-call'), { timeout: 20_000 }).toBe(true)
    })
    test('last', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(true)
    })`,
  )
  const { tests, outside } = await run()
  expect(tests).toEqual({
    fails: expect.stringContaining('on purpose'),
    crashes: expect.stringContaining('crashed'),
    'leaves a process': 'passed',
    'leaves a turn': 'passed',
    'leaves a call': 'passed',
    last: 'passed',
  })
  expect(outside).toEqual([])
})

test('nor after a change of settings', async () => {
  const { run } = project(
    'vitest',
    `test('changes settings', async ({ dsh }) => {
      await isNew(dsh)
      await dsh.settings.write({ word: 'two' })
    })
    test('next', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(true)
      expect(await dsh.settings.read()).toEqual({ word: 'one' })
    })`,
    {},
  )
  await expectAllPassed(run())
})

test('a test with other options gets another host, and an error of its boot fails each test that does not allow it', async () => {
  const { run } = project(
    'vitest',
    `test('plain', async ({ dsh }) => {
      await isNew(dsh)
    })
    test.describe('other options', () => {
      share({ env: { AT_BOOT: '1' } })
      test('allows it', async ({ dsh }) => {
        dsh.allowError(/boot error/)
        expect(await isNew(dsh)).toBe(true)
      })
      test('does not', async ({ dsh }) => {
        expect(await isNew(dsh)).toBe(false)
      })
    })`,
  )
  expect((await run()).tests).toEqual({
    plain: 'passed',
    'allows it': 'passed',
    'does not': expect.stringContaining('[sample] boot error'),
  })
})

test('concurrent tests never use one host at once', async () => {
  const { run } = project(
    'vitest',
    `const pids = []
    test('leaves a host', ({ dsh }) => {})
    for (const name of ['a', 'b'])
      test.concurrent(name, async ({ dsh, expect }) => {
        dsh.model.script(name)
        pids.push(await pidOf(dsh))
        await expect.poll(() => pids.length, { timeout: 50_000 }).toBe(2)
        expect(pids[0]).not.toBe(pids[1])
        expect((await dsh.send('Hi')).reply).toBe(name)
      })`,
  )
  await expectAllPassed(run())
})

test('a host that dies between two tests fails the run, and the next test gets a new one', async () => {
  const { run } = project(
    'vitest',
    `import { vi } from 'vitest'
    test('first', async ({ dsh }) => {
      await isNew(dsh)
    })
    test('ends the host', async () => {
      process.kill(Number(lastPid), 'SIGKILL')
      await vi.waitFor(() => expect(() => process.kill(Number(lastPid), 0)).toThrow(), 20_000)
    })
    test('next', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(true)
    })`,
  )
  expect(await run()).toMatchObject({
    status: 1,
    tests: { first: 'passed', next: 'passed' },
    outside: [expect.stringContaining('crashed')],
  })
})

test("a turn that outlives its test does not take the next test's replies", async () => {
  const { run } = project(
    'vitest',
    `let earlier
    test('leaves a turn', async ({ dsh }) => {
      await isNew(dsh)
      await dsh.session()
      earlier = dsh
    })
    test('next', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(false)
      dsh.model.script('mine')
      earlier.send('late').catch(() => {})
      await expect.poll(() => earlier.events('step/start'), { timeout: 20_000 }).toHaveLength(1)
      expect((await dsh.send('Hi')).reply).toBe('mine')
      expect(dsh.model.requests).toHaveLength(1)
    })`,
  )
  await expectAllPassed(run())
})

test("a test does not see the turns of an earlier test's subagents", async () => {
  const { run } = project(
    'vitest',
    `test('delegates', async ({ dsh }) => {
      await isNew(dsh)
      const delegate = { calls: [{ tool: 'subagent', args: { description: 'Speak', prompt: 'Say it.' } }] }
      dsh.model.script(() => (dsh.model.requests.length === 1 ? delegate : 'Done.'))
      await dsh.send('Delegate')
      await expect.poll(() => dsh.subagentTurns(), { timeout: 20_000 }).toHaveLength(1)
      await dsh.send('Is it done?')
    })
    test('next', async ({ dsh }) => {
      expect(await isNew(dsh)).toBe(false)
      expect(await dsh.subagentTurns()).toEqual([])
    })`,
    {},
  )
  await expectAllPassed(run())
})
