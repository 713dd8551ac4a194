import { globSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { lockedVersions } from '../../src/host/acquire/locks.ts'
import { readTape } from '../../src/model/tape/file.ts'
import { TAPE_FOLDER } from '../../src/model/tape/folder.ts'
import { UNMEASURED, edit, newMachine, read, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

const [NEWEST, MIDDLE, OLDEST] = lockedVersions()
const ownHost = { DSH_BIN: undefined }

test("with none named, the host is the newest that the plugin's ranges allow; one that misses is never green", async () => {
  const machine = newMachine(ownHost)
  const cwd = writePlugin({
    body: toolSource('say'),
    manifest: { peerDependencies: { '@deepseek-ai/dsh-tools': '<0.2.0-0' } },
  })
  expect(await machine.cli(['call', 'say'], { cwd })).toMatchObject({
    stdout: 'say ran\n',
    stderr: `Using DSH ${MIDDLE}: it is the newest locked host that the plugin's peer ranges allow.\n`,
  })
  // This host boots without such a plugin, and says so only in passing.
  expect(await machine.cli(['surface', '--host-version', NEWEST], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/skipped the bundle dsh-sample: .*incompatible/),
  })
})

/** Runs `surface` on a plugin that allows two hosts. */
function surfaceOnTwoHosts() {
  const machine = newMachine(ownHost)
  const cwd = writePlugin({
    body: toolSource('say'),
    manifest: { peerDependencies: { '@deepseek-ai/dsh-tools': `${OLDEST} || ^${NEWEST}` } },
  })
  return { cwd, surface: (args, env) => machine.cli(['surface', ...args], { cwd, env }) }
}

test("one host's baseline is not another's", async () => {
  const { surface } = surfaceOnTwoHosts()
  expect((await surface([])).stdout).toContain('Wrote a first baseline')
  expect(await surface(['--host-version', OLDEST], { CI: '1' })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(new RegExp(`^(?![^]*Drift)[^]*no baseline for DSH ${OLDEST}`)),
  })
})

test("each host has a baseline of its own, so only the plugin's changes are drift", async () => {
  const { cwd, surface } = surfaceOnTwoHosts()
  const { hosts } = JSON.parse((await surface(['--all-hosts', '--json'])).stdout)
  expect(hosts.map(({ version, baseline, drift }) => [version, JSON.parse(read(baseline)).host, drift])).toEqual([
    [NEWEST, NEWEST, []],
    [OLDEST, OLDEST, []],
  ])
  edit(join(cwd, 'index.js'), 'The say tool', 'The said tool')
  const { status, stdout } = await surface(['--all-hosts'])
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^Baseline +FAIL +FAIL$[^]*\[-say-\]\{\+said\+\}/m)])
})

test('a list of patch files is read, packed and watched; a host that cannot read one is named', async () => {
  const cwd = writePlugin({
    body: toolSource('say', 'config.word'),
    manifest: { dsh: { bundle: { patch: ['./cordis.patch.yml', './more/words.yml'] } } },
    files: {
      'more/words.yml': '- { id: sample, config: { word: listed } }',
      'dsh-dev.yml': `hosts: [${NEWEST}, ${OLDEST}]\ncompanions: []\ncalls: [{ tool: say, expect: listed }]`,
    },
  })
  const machine = newMachine(ownHost)
  const { status, stdout } = await machine.cli(['check', '--all-hosts'], { cwd })
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^Patch rows +ok +FAIL$[^]*^call say +ok +-$[^]*is a list, which DSH 0\.1\.0/m),
  ])
  const dev = machine.startCli(['dev', '--port', '0'], { cwd })
  await dev.next(/Started in/)
  edit(join(cwd, 'more/words.yml'), 'listed', 'changed')
  await dev.next(/Restarted in/)
})

const JOURNEY = `import { expect, test } from 'dsh-dev-platform/playwright'
test.use({ dshOptions: { preset: 'standard' } })
test('a journey', async ({ dsh }) => {
  expect(await dsh.send('call greet {"name":"Ada"}')).toHaveToolResult('greet', 'Ada')
})
`

test(
  'dshConfig() makes a project of each host, whose tapes and stamps stand side by side',
  { timeout: 300_000 },
  async () => {
    const machine = newMachine({ ...ownHost, ...UNMEASURED })
    const cwd = copyOfHello({ 'dsh-dev.yml': `hosts: [${NEWEST}, ${OLDEST}]` })
    rmSync(join(cwd, 'tests'), { recursive: true })
    writeFiles(cwd, { 'tests/e2e/journey.spec.ts': JOURNEY })
    const run = asProject(machine, cwd)
    const recorded = await run('test:e2e:record', [], { LLM_BASE_URL: (await startModel()).baseUrl })
    expect([recorded.status, recorded.output]).toEqual([0, expect.stringContaining(`[${OLDEST}] ›`)])
    const tapes = globSync('*/a-journey-*.yml', { cwd: join(cwd, TAPE_FOLDER) }).toSorted()
    expect(tapes.map((path) => [dirname(path), readTape(join(cwd, TAPE_FOLDER, path)).host])).toEqual([
      [OLDEST, OLDEST],
      [NEWEST, NEWEST],
    ])
    for (const [script, args] of [
      ['test:e2e:replay'],
      ['corpus:stamp', ['--all-hosts']],
      ['corpus:check', ['--all-hosts']],
    ]) {
      const { status, output } = await run(script, args)
      expect(status, output).toBe(0)
    }
    expect(await run('corpus:check', ['--host-version', MIDDLE])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`none for DSH ${MIDDLE}`),
    })
  },
)
