import { availableParallelism } from 'node:os'
import type { Runtime } from '../runtime/runtime.ts'
import { messageOf } from '../util/errors.ts'

/** Starting a process blocks for some milliseconds, so the refill waits until the caller has been answered. */
const REFILL_DELAY_MS = 50
const RETRY_MS = 5000

/** Runtimes that have booted and that nobody has used. Each is handed out once. */
export class Pool implements AsyncDisposable {
  /** Why the last runtime did not start, until one does. */
  trouble: string | undefined
  readonly #start: () => Promise<Runtime>
  readonly #size: number
  readonly #waiting: PromiseWithResolvers<Runtime>[] = []
  readonly #starting = new Set<Promise<void>>()
  #ready: Runtime[] = []
  #isClosed = false

  constructor(size: number, start: () => Promise<Runtime>) {
    this.#size = size
    this.#start = start
  }

  get ready(): number {
    return this.#ready.length
  }

  /** Starts one runtime, and throws if that fails: a gateway that can serve nobody must not listen. */
  async open(): Promise<void> {
    this.#offer(await this.#start())
    this.#refill()
  }

  /** Aborting `gone` takes the caller out of the queue. */
  take(gone: AbortSignal): Promise<Runtime> {
    const runtime = this.#ready.shift()
    if (runtime) {
      setTimeout(() => this.#refill(), REFILL_DELAY_MS).unref()
      return Promise.resolve(runtime)
    }
    const waiter = Promise.withResolvers<Runtime>()
    this.#waiting.push(waiter)
    gone.addEventListener('abort', () => {
      if (this.#waiting.includes(waiter)) this.#waiting.splice(this.#waiting.indexOf(waiter), 1)
      waiter.reject(gone.reason)
    })
    this.#refill()
    return waiter.promise
  }

  #offer(runtime: Runtime): void {
    const waiter = this.#waiting.shift()
    if (waiter) return waiter.resolve(runtime)
    this.#ready.push(runtime)
    void runtime.exited.then(async () => {
      if (!this.#ready.includes(runtime)) return
      this.#ready = this.#ready.filter((other) => other !== runtime)
      await runtime[Symbol.asyncDispose]()
      setTimeout(() => this.#refill(), RETRY_MS).unref()
    })
  }

  /** A boot is all CPU, so more at once than there are cores would only make each caller wait longer. */
  #refill(): void {
    const wanted = Math.min(this.#size + this.#waiting.length - this.#ready.length, availableParallelism())
    while (!this.#isClosed && this.#starting.size < wanted) {
      const start = this.#startOne().then((delay) => {
        this.#starting.delete(start)
        setTimeout(() => this.#refill(), delay).unref()
      })
      this.#starting.add(start)
    }
  }

  /** Returns how long to wait before the next. */
  async #startOne(): Promise<number> {
    try {
      this.#offer(await this.#startWithRetry())
      this.trouble = undefined
      return 0
    } catch (error) {
      this.trouble = messageOf(error)
      this.#waiting.shift()?.reject(error)
      return this.#waiting.length > 0 ? 0 : RETRY_MS
    }
  }

  /** DSH rewrites a file of the profile at every boot, so a boot can fail by reading it half-written. */
  async #startWithRetry(): Promise<Runtime> {
    try {
      return await this.#start()
    } catch (error) {
      if (this.#isClosed) throw error
      return this.#start()
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isClosed = true
    await Promise.all(this.#starting)
    await Promise.all(this.#ready.splice(0).map((runtime) => runtime[Symbol.asyncDispose]()))
  }
}
