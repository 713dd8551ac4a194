import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { $ } from 'zx'
import { type Bed, DSH_DEV, makeBed } from './bed.ts'
import { type Row, medians, peakMib, start, timed } from './measure.ts'

const USUAL_PATCH_ROWS = 10

export async function benchCommands(scale: number): Promise<Row[]> {
  using bed = await makeBed(scale)
  const { root, plugin, env, host } = bed
  const cli = (...args: string[]): Promise<number> =>
    timed(() => $({ env, cwd: plugin, quiet: true })`${DSH_DEV} ${args}`)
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
    call: () => cli('call', 'greet', '{"name":"Ada"}'),
    check: () => cli('check'),
    surface: () => cli('surface'),
  }
  // Once for the caches, and once for the memory.
  await medians(runs, 1)
  const peaks = await medians(
    Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, () => peakMib(run)])),
    1,
  )
  const ms = await medians(runs)
  const reload = await benchReload(bed)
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
    row('`call`', 'call', 1.3),
    row('`check`', 'check', 5),
    row('`surface`', 'surface', 1.5),
  ]
}

async function benchReload({ plugin, env }: Bed): Promise<Pick<Row, 'ms' | 'peakMib'>> {
  await using dev = start([DSH_DEV, 'dev', '--port', '0'], env, plugin)
  await dev.next(/Started in/)
  const path = join(plugin, 'src/index.ts')
  const source = readFileSync(path, 'utf8')
  let saves = 0
  const save = async (): Promise<number> => {
    await sleep(2000)
    const reloaded = dev.next(/Reloaded in \d+ ms: changed greet\n/)
    return timed(() => (writeFileSync(path, source.replace('Greet a person', `Greet person ${saves++}`)), reloaded))
  }
  return { ms: (await medians({ save })).save, peakMib: await peakMib(save) }
}
