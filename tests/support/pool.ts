import { globSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { unlessBroken } from '../../src/util/errors.ts'
import { isRunning, newMachine, read, sharedCaches } from './machine.ts'

/** A machine with waiting hosts. It shares the other tests' downloads, but not their pool. */
export function warmMachine(extraEnv = {}) {
  const cache = join(newMachine().dir, 'dsh-dev')
  const shared = join(sharedCaches.XDG_CACHE_HOME, 'dsh-dev')
  mkdirSync(cache)
  for (const name of readdirSync(shared).filter((one) => !/^(waiting|builds|verified|registry)$/.test(one)))
    symlinkSync(join(shared, name), join(cache, name))
  const machine = newMachine({ DSH_DEV_WARM: undefined, XDG_CACHE_HOME: join(cache, '..'), ...extraEnv })

  const cards = () =>
    globSync('waiting/*', { cwd: cache }).flatMap((card) => unlessBroken(() => JSON.parse(read(cache, card))) ?? [])
  /** Those that use a temporary folder of this machine, whether or not they have a card. */
  const processes = () => {
    const lists = globSync('*/.dsh-dev-processes', { cwd: machine.tmp }).map(
      (file) => unlessBroken(() => read(machine.tmp, file)) ?? '',
    )
    return [...new Set(lists.join('').match(/^\d+/gm))].map(Number).filter(isRunning)
  }
  // One that is still ending writes in the machine's folder, which is removed next.
  onTestFinished(async () => {
    const pids = processes()
    for (const pid of pids) unlessBroken(() => process.kill(pid))
    await vi.waitUntil(() => !pids.some(isRunning), { timeout: 20_000 })
  })
  const untilWaiting = (count) => vi.waitUntil(() => cards().length === count && cards(), { timeout: 20_000 })
  return { ...machine, processes, untilWaiting }
}
