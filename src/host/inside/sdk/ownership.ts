import { createHash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'

/** A dropped connection takes a moment to reach its runtime. */
const NOTICE_MS = 1000
/** Longer than a runtime may take to stop before it is killed. */
const HANDOVER_MS = 15_000

/**
 * The kernel's own lock, by way of SQLite. It ends with its process and with nothing else, so there is no
 * stale lock to guess about, and it holds between containers that share the home.
 */
function tryLock(path: string): DatabaseSync | undefined {
  const database = new DatabaseSync(path)
  try {
    database.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE')
    return database
  } catch (error) {
    database.close()
    if (/locked|busy/.test((error as Error).message)) return undefined
    throw error
  }
}

/** The sessions that this runtime alone may write. Two writers would corrupt a log for good. */
export class Ownership {
  readonly #folder: string
  /** `writing` lasts until the process ends; `serving` only until it starts to stop. */
  readonly #held = new Map<string, { writing: DatabaseSync; serving?: DatabaseSync | undefined }>()
  #isStopping = false

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true })
    this.#folder = folder
  }

  #path(sessionId: string, lock: string): string {
    return join(this.#folder, `${createHash('sha256').update(sessionId).digest('hex').slice(0, 32)}.${lock}`)
  }

  tryTake(sessionId: string): boolean {
    if (this.#held.has(sessionId)) return true
    const writing = tryLock(this.#path(sessionId, 'writing'))
    if (!writing) return false
    const held: { writing: DatabaseSync; serving?: DatabaseSync | undefined } = { writing }
    this.#held.set(sessionId, held)
    void (async () => {
      // A rival may be looking at this lock just now.
      while (
        this.#held.get(sessionId) === held &&
        !this.#isStopping &&
        !(held.serving = tryLock(this.#path(sessionId, 'serving')))
      )
        await sleep(5)
    })()
    return true
  }

  /** Waits for an owner that is stopping, but not for one that is serving a caller. */
  async take(sessionId: string): Promise<void> {
    const start = Date.now()
    let servedSince: number | undefined
    for (; !this.tryTake(sessionId); await sleep(20 + Math.random() * 20)) {
      const idle = tryLock(this.#path(sessionId, 'serving'))
      idle?.close()
      servedSince = idle ? undefined : (servedSince ?? Date.now())
      if (Date.now() - (servedSince ?? Infinity) > NOTICE_MS || Date.now() - start > HANDOVER_MS) {
        throw new Error(`SESSION_BUSY: the session "${sessionId}" is open on another connection. Close that one first.`)
      }
    }
  }

  release(sessionId: string): void {
    const held = this.#held.get(sessionId)
    this.#held.delete(sessionId)
    held?.serving?.close()
    held?.writing.close()
  }

  /** Tells rivals that waiting is now worth it. */
  beginStopping(): void {
    this.#isStopping = true
    for (const held of this.#held.values()) {
      held.serving?.close()
      held.serving = undefined
    }
  }
}
