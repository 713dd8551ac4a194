import { globSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { shellWord } from '../../src/report/terminal.ts'
import { writeSharePlugin } from '../support/devtools.ts'
import { CLI, edit, isRunning, newMachine, read } from '../support/machine.ts'

const keepers = (cache) => globSync('dsh-dev/warm/*', { cwd: cache }).map((card) => JSON.parse(read(cache, card)))

test('a repeated call or surface is answered by a host that was booted ahead, just as a cold one answers', async () => {
  const cwd = writeSharePlugin({ 'dsh-dev.yml': 'env: [WORD]' })
  edit(join(cwd, 'src/index.ts'), "'share ' +", "(process.env.WORD ?? 'share ') +")
  const machine = newMachine({ DSH_DEV_WARM: undefined, MEASURE_KEEPER: '1' })
  const seen = new Set()
  const own = () => {
    const cards = keepers(machine.env.XDG_CACHE_HOME).filter(({ plugin }) => plugin === cwd)
    for (const { pid } of cards) seen.add(pid)
    return cards
  }
  // One that is still ending writes in the machine's folder, which is removed next.
  onTestFinished(async () => {
    for (const { pid } of own()) process.kill(pid)
    await vi.waitUntil(() => ![...seen].some(isRunning), { timeout: 20_000 })
  })
  const run = async (args, env) => {
    const { status, stdout, stderr } = await machine.cli(args, { cwd, env })
    return { status, stdout, stderr }
  }
  /** Proves that the keeper served it: only that ends one. */
  const warm = async (args) => {
    await expect.poll(own).toHaveLength(1)
    const [{ pid, path }] = own()
    expect(statSync(dirname(path)).mode & 0o077).toBe(0)
    const result = await run(args)
    await expect.poll(() => isRunning(pid)).toBe(false)
    return result
  }
  const thrown = await run(['call', 'share', '{"by":0}'])
  expect(thrown).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^(?=[^]*dividing by 0)[^]*error in the tool share: .*\n {2}from src\/index\.ts:6/),
  })
  const again = await warm(['call', 'share', '{"by":0}'])
  expect({ ...again, stderr: again.stderr.split('\n').toSorted() }).toEqual({
    ...thrown,
    stderr: thrown.stderr.split('\n').toSorted(),
  })

  edit(join(cwd, 'src/index.ts'), '12 / by', '14 / by')
  expect((await warm(['call', 'share', '{"by":7}', '--approve'])).stdout).toBe('share 2\n')
  await run(['surface'], { DSH_DEV_WARM: '0' })
  expect(await warm(['surface', '--json'])).toEqual(await run(['surface', '--json'], { CI: '1' }))
  await expect.poll(own).toHaveLength(1)
  expect(keeperLines(await run(['doctor', '--json']))).toContain(cwd)

  // Another environment is another caller. Its keeper ends by itself.
  const [waiting] = own()
  expect((await run(['call', 'share', '{"by":2}'], { WORD: 'part ', DSH_DEV_WARM_SECONDS: '1' })).stdout).toBe(
    'part 7\n',
  )
  await expect.poll(own).toHaveLength(2)
  await expect.poll(own).toEqual([waiting])
})

function keeperLines({ stdout }) {
  return JSON.parse(stdout).findings.find(({ name }) => name === 'Warm hosts').detail
}

test('at a terminal, call asks for approval', async () => {
  const cwd = writeSharePlugin()
  const line = [process.execPath, CLI, 'call', 'share', '{"by":7}'].map(shellWord).join(' ')
  const answer =
    '(until grep -q "y/N" typescript 2>/dev/null; do sleep 0.1; done; echo y; sleep 1) | script -qfec "$0" typescript'
  const { status, stdout } = await newMachine().run(['sh', '-c', answer, line], { cwd })
  expect([status, stdout]).toEqual([0, expect.stringMatching(/share asks for approval: seven is odd[^]*share 1\.7/)])
})
