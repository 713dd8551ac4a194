import type { Runtime } from '../../runtime/runtime.ts'
import { type DevError, failed } from '../../util/errors.ts'
import type { Failure } from './events.ts'

/** After this long with no answer from the host, the author is told, and a save no longer waits for it. */
export const FROZEN_MS = 4000

interface Watched {
  state(): { runtime: Runtime | undefined; failure: Failure | undefined }
  onFreeze(error: DevError): void
  /** The host answers again. `before` is the failure that stood before the freeze, if any. */
  onRecover(before: Failure | undefined): void
}

/** Tells a server when its host stops answering, and when it answers again. */
export class FreezeWatch {
  readonly #server: Watched
  #failureBefore: Failure | undefined

  constructor(server: Watched) {
    this.#server = server
  }

  follow(runtime: Runtime): void {
    const timer = setInterval(() => this.#check(runtime), 500).unref()
    void runtime.exited.then(() => clearInterval(timer))
  }

  #check(followed: Runtime): void {
    const { runtime, failure } = this.#server.state()
    const wasFrozen = failure?.code === 'HOST_FROZEN'
    if (runtime !== followed) return
    const isFrozen = !followed.isAnswering(FROZEN_MS)
    if (isFrozen === wasFrozen) return
    if (wasFrozen) return this.#server.onRecover(this.#failureBefore)
    this.#failureBefore = failure
    this.#server.onFreeze(
      failed('HOST_FROZEN', 'DSH has stopped answering, as when a plugin loops for ever.', 'A save starts a new host.'),
    )
  }
}
