import { appendFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { $ } from 'zx'
import { waitingHosts } from '../../src/runtime/pool/pool.ts'
import { packagePath } from '../../src/util/paths.ts'
import { type Fixture, DSH_DEV, makeFixture } from './fixture.ts'
import { type Row, medians, peakMib, start, timed } from './measure.ts'

const USUAL_PATCH_ROWS = 10
const CALL = ['call', 'greet', '{"name":"Ada"}']

type Measured = Pick<Row, 'ms' | 'peakMib'>

export async function benchCommands(scale: number): Promise<Row[]> {
  using fixture = await makeFixture(scale)
  const { root, env, host } = fixture
  const cli = (...args: string[]): Promise<number> => timeCommand(fixture, args)
  const usedHome = join(root, 'used')
  await cli('install', '--dsh-home', usedHome)
  appendFileSync(
    join(usedHome, 'profiles/web/cordis.patch.yml'),
    '- { id: tool-pwsh, disabled: true } # a row of the user\n'.repeat(USUAL_PATCH_ROWS * scale),
  )

  let homes = 0
  const runs = {
    async bare() {
      await using dsh = start(
        [...host.command, 'web', '--port', '0', '--no-open'],
        { ...env, DSH_HOME: join(root, 'bare') },
        root,
      )
      return await timed(() => dsh.next(/dsh web: http/))
    },
    fresh: () => cli('install', '--dsh-home', join(root, `home-${homes++}`)),
    repeat: () => cli('install', '--dsh-home', usedHome),
    call: () => cli(...CALL),
    compat: () => cli('compat'),
    check: () => cli('check'),
    surface: () => cli('surface'),
  }
  // This round also fills the caches.
  const peaks = await medians(
    Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, () => peakMib(run)])),
    1,
  )
  const ms = await medians(runs)
  const warm = await benchWarm(fixture, runs.bare)
  const tests = await benchTests(fixture, { isolate: true })
  const sharedTests = await benchTests(fixture, { isolate: false })
  // Last, since it edits the plugin.
  const { callMs, ...reload } = await benchReload(fixture)
  const against = { baseline: 'bare boot', baselineMs: ms.bare }
  const row = (name: string, key: keyof typeof runs, target: number): Row => ({
    name,
    ms: ms[key],
    target,
    peakMib: peaks[key] ?? NaN,
    ...against,
  })
  return [
    row('`install`, new home', 'fresh', 1.5),
    row('`install`, again', 'repeat', 0.5),
    { name: '`dev`, save to tool live', target: 0.1, ...reload, ...against },
    { name: '`call --dev`', target: 0.15, ms: callMs, peakMib: reload.peakMib, ...against },
    ...warm,
    row('`call`, cold', 'call', 1.3),
    row('`surface`, cold', 'surface', 1.5),
    row('`compat`', 'compat', 0.5),
    row('`check`', 'check', 5),
    { name: '20 vitest tests', target: 12, ...tests, ...against },
    { name: '20 vitest tests, shared host', target: 3, ...sharedTests, ...against },
  ]
}

function timeCommand(
  { env, plugin }: Fixture,
  args: string[],
  more: NodeJS.ProcessEnv = { DSH_DEV_WARM: '0' },
): Promise<number> {
  return timed(() => $({ env: { ...env, ...more }, cwd: plugin, quiet: true })`${DSH_DEV} ${args}`)
}

/** The pause between runs stands for the author's editing. The next host imports its modules during it. */
async function benchWarm(fixture: Fixture, bare: () => Promise<number>): Promise<Row[]> {
  const source = join(fixture.plugin, 'src/index.ts')
  const repeat = async (args: string[]): Promise<number> => {
    const ms = await timeCommand(fixture, args, { DSH_DEV_WARM_SECONDS: '15' })
    await sleep(3000)
    return ms
  }
  let edits = 0
  const afterEdit = (args: string[]): Promise<number> => {
    appendFileSync(source, `export const edit${edits++} = true\n`)
    return repeat(args)
  }
  await repeat(CALL)
  const ms = await medians({
    bare,
    call: () => repeat(CALL),
    editedCall: () => afterEdit(CALL),
    surface: () => repeat(['surface']),
    editedSurface: () => afterEdit(['surface']),
  })
  const waitingMib = await peakMib(() => sleep(100), waitingHosts()[0]?.pid)
  await sleep(15_000)
  const against = { baseline: 'bare boot', baselineMs: ms.bare, peakMib: waitingMib }
  return [
    { name: '`call`, repeated', target: 0.7, ms: ms.call, ...against },
    { name: '`call`, after an edit', target: 0.7, ms: ms.editedCall, ...against },
    { name: '`surface`, repeated', target: 0.9, ms: ms.surface, ...against },
    { name: '`surface`, after an edit', target: 0.9, ms: ms.editedSurface, ...against },
  ]
}

async function benchTests({ root, plugin, env }: Fixture, options: { isolate: boolean }): Promise<Measured> {
  const modules = join(root, 'node_modules')
  if (!existsSync(modules)) symlinkSync(packagePath('node_modules'), modules)
  const override = `test.override('dshOptions', ${JSON.stringify(options)})\n`
  const test =
    "test('greets', async ({ dsh }) => expect((await dsh.call('greet', { name: 'Ada' })).text).toContain('Ada'))\n"
  writeFileSync(
    join(plugin, 'many.test.ts'),
    `import { expect, test } from 'dsh-dev-platform/vitest'\n${override}${test.repeat(20)}`,
  )
  const run = (): Promise<number> =>
    timed(
      () =>
        $({
          env,
          cwd: plugin,
          quiet: true,
        })`${packagePath('node_modules/.bin/vitest')} run --hookTimeout=60000 --testTimeout=60000`,
    )
  return { peakMib: await peakMib(run), ms: await run() }
}

async function benchReload(fixture: Fixture): Promise<Measured & { callMs: number }> {
  const { plugin, env } = fixture
  await using dev = start([DSH_DEV, 'dev', '--port', '0'], env, plugin)
  await dev.next(/Started in/)
  const path = join(plugin, 'src/index.ts')
  const source = readFileSync(path, 'utf8')
  let saves = 0
  const save = async (): Promise<number> => {
    await sleep(2000)
    const reloaded = dev.next(/Reloaded in \d+ ms: changed greet\n/)
    return timed(() => {
      writeFileSync(path, source.replace('Greet a person', `Greet person ${saves++}`))
      return reloaded
    })
  }
  const { call: callMs } = await medians({ call: () => timeCommand(fixture, [...CALL, '--dev']) })
  return { callMs, ms: (await medians({ save })).save, peakMib: await peakMib(save) }
}
