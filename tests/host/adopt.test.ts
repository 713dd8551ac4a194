import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { RELEASES, ROOT, UNMEASURED, edit, newMachine, read, snapshot, writeFiles } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'
import { expectWorkflowGreen } from '../support/workflow.ts'

const TOOLS = '@deepseek-ai/dsh-tools'

test(
  'a plugin that dsh-dev did not make: init, its test, and upgrade from the oldest host to the newest',
  { timeout: 400_000 },
  async () => {
    const cwd = writePlugin({
      body: `${toolSource('say')}\n// more`,
      manifest: {
        files: ['index.js', 'cordis.patch.yml'],
        scripts: { 'dsh:dev': 'mine' },
        peerDependencies: { [TOOLS]: FIRST_HOST },
        peerDependenciesMeta: { [TOOLS]: { optional: true } },
      },
      files: { 'AGENTS.md': 'Mine.', '.gitignore': 'node_modules\r\n*.tgz\r\nvendor' },
    })
    writeFiles(cwd, { 'package.json': read(cwd, 'package.json').replaceAll('  ', '\t').replaceAll('\n', '\r\n') })
    const machine = newMachine({ DSH_BIN: undefined })
    asProject(machine, cwd)
    const cli = (...args) => machine.cli(args, { cwd })
    const files = () => snapshot(cwd, /reports$/)

    const untouched = files()
    expect((await cli('init', '--dry-run')).stdout).toMatch(/write +tests\/dsh\/first\.e2e\.mjs[^]*Nothing was changed/)
    expect(files()).toEqual(untouched)
    expect((await cli('init')).status).toBe(0)
    const adopted = files()
    expect(adopted).toMatchObject({
      'AGENTS.md': 'Mine.',
      '.gitignore':
        'node_modules\r\n*.tgz\r\nvendor\r\n/reports/\r\n!/vendor/\r\n/vendor/*\r\n!/vendor/dsh-dev-platform.tgz\r\n',
    })
    expect(adopted['package.json']).toMatch(/^(?![^]*[^\r]\n)[^]*\t\t"dsh:dev": "mine",\r\n\t\t"dsh:check"/)
    expect(adopted['tests/dsh/first.e2e.mjs']).toContain('["say"]')
    expect((await cli('init')).stdout).toContain('nothing to do')
    expect(files()).toEqual(adopted)
    expect(
      await machine.run([join(ROOT, 'node_modules/.bin/playwright'), 'test', '-c', 'playwright.dsh.config.mjs'], {
        cwd,
        env: UNMEASURED,
      }),
    ).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\[0\.1\.0-rc\.8\][^]*1 passed/),
    })

    const upgrade = (...more) => cli('upgrade', '--host-version', defaultVersion(), ...more)
    const expectRefusal = async (fault, cause) => {
      edit(join(cwd, 'index.js'), '// more', fault)
      const before = files()
      expect(await upgrade()).toMatchObject({ status: 1, stdout: expect.stringMatching(cause) })
      expect(files()).toEqual(before)
      edit(join(cwd, 'index.js'), fault, '// more')
    }
    await expectRefusal("ctx.on('agent/session-start', () => {})", /EVENT_MISSING[^]*was not added/)
    await expectRefusal("throw new Error('not here')", /not here[^]*stay as they were/)
    expect((await upgrade('--dry-run')).stdout).toContain('would be widened')
    expect(files()).toEqual(adopted)

    expect(await upgrade()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/widened[^]*own tools and sections are the same[^]*The host has added tools/),
    })
    expect(JSON.parse(read(cwd, 'package.json')).peerDependencies[TOOLS]).toBe(`${FIRST_HOST} || ^${defaultVersion()}`)
    expect(await expectWorkflowGreen(machine, cwd, '.github/workflows/dsh-dev.yml', /^0\.2/)).toEqual([
      FIRST_HOST,
      defaultVersion(),
    ])
  },
)

test("a plugin that the last release made is upgraded, and its author's edits stay", async () => {
  const machine = newMachine({ DSH_BIN: undefined })
  expect((await machine.startReleased(['new', 'card', '--template', 'web-ui']).done).status).toBe(0)
  const cwd = join(machine.dir, 'card')
  edit(join(cwd, 'tsconfig.json'), '"strict": true', '"strict": false')
  const before = snapshot(cwd)
  expect((await machine.cli(['upgrade', '--dry-run'], { cwd })).stdout).toContain('would write src/index.ts')
  expect(snapshot(cwd)).toEqual(before)

  expect(await machine.cli(['upgrade'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('tsconfig.json is your own, so it stays'),
  })
  const after = snapshot(cwd)
  expect(
    Object.keys(after)
      .filter((name) => after[name] !== before[name])
      .toSorted(),
  ).toEqual([
    '.c8rc.json',
    '.github/workflows/ci.yml',
    '.gitignore',
    'AGENTS.md',
    'src/index.ts',
    'vendor/dsh-dev-platform.tgz',
  ])
  await machine.cli(['upgrade'], { cwd })
  expect(snapshot(cwd)).toEqual(after)

  const run = asProject(machine, cwd)
  const added = await machine.cli(['upgrade', '--host-version', defaultVersion()], { cwd })
  expect(added.status, added.output).toBe(0)
  expect(existsSync(join(cwd, '.dsh-dev/surface.json'))).toBe(true)
  const { status, output } = await run('test:unit', [], UNMEASURED)
  expect(status, output).toBe(0)
})

test('upgrade moves the workflow of 0.2 to Node 26, and names the step where the author has edited it', async () => {
  const machine = newMachine({ DSH_BIN: undefined })
  const released = [process.execPath, join(RELEASES['22e9c83'], 'bin/dsh-dev')]
  expect((await machine.run([...released, 'new', 'thing'], { env: UNMEASURED })).status).toBe(0)
  const cwd = join(machine.dir, 'thing')
  const workflow = '.github/workflows/ci.yml'
  const asReleased = read(cwd, workflow)

  writeFiles(cwd, { [workflow]: `${asReleased}# mine\n` })
  expect((await machine.cli(['upgrade'], { cwd })).stdout).toContain('Set its node-version to 26')
  expect(read(cwd, workflow)).toBe(`${asReleased}# mine\n`)

  writeFiles(cwd, { [workflow]: asReleased })
  await machine.cli(['upgrade'], { cwd })
  expect(read(cwd, workflow)).toBe(asReleased.replaceAll('node-version: 24', 'node-version: 26'))
})
