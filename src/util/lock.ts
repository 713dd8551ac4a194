import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { progress } from '../report/terminal.ts'
import { codeOf, failed } from './errors.ts'
import { remove } from './files.ts'
import { interruptible } from './interrupt.ts'

/** A lock whose owner has not touched it for this long is taken over: the owner was killed. */
const STALE_MS = 8000

/** Takes `<path>.lock`, waiting up to `waitMs` for its owner. */
export async function lock(path: string, waitMs = 15 * 60_000): Promise<AsyncDisposable> {
  const { default: lockfile } = await import('proper-lockfile')
  const deadline = Date.now() + waitMs
  for (let attempt = 0; ; attempt++) {
    try {
      mkdirSync(dirname(path), { recursive: true })
      const release = await lockfile.lock(path, {
        realpath: false,
        stale: STALE_MS,
        update: 1000,
        // The default throws from a timer, which would skip every clean-up. It can happen when a laptop sleeps.
        onCompromised: () => progress(`The lock on ${path} was lost.`),
      })
      return { [Symbol.asyncDispose]: () => release().catch(() => {}) }
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error
      if (Date.now() > deadline) {
        throw failed('LOCKED', `Another dsh-dev is using ${path}.`, 'Stop it or let it finish, then try again.')
      }
      if (attempt === 5) progress(`Waiting for another dsh-dev that is using ${path}`)
      await interruptible(sleep(100))
    }
  }
}

/** Makes the folder `path` unless it exists. It appears whole or not at all, however many callers race. */
export async function makeFolderOnce(path: string, fill: (draft: string) => Promise<void>): Promise<void> {
  if (existsSync(path)) return
  await using _lock = await lock(path)
  if (existsSync(path)) return
  const draftPrefix = `.${basename(path)}.draft-`
  for (const name of readdirSync(dirname(path))) {
    if (name.startsWith(draftPrefix)) remove(join(dirname(path), name))
  }
  const draft = mkdtempSync(join(dirname(path), draftPrefix))
  try {
    await fill(draft)
    chmodSync(draft, 0o755)
    renameSync(draft, path)
  } finally {
    remove(draft)
  }
}
