import { redactor } from '../report/redactor.ts'
import type { FixtureHost } from './fixture-host.ts'

interface IdleHost {
  /** Tests with the same key could have started this very host. */
  key: string
  host: FixtureHost
  /** The last test that used it. */
  testName: string
}

/** The hosts that tests with `isolate: false` have left for the next. One in use is not here, so no two tests have it. */
export class SharedHosts {
  #idle: IdleHost[] = []
  readonly #faults: string[] = []

  /** Takes a host with that key. If there is none the rest are stopped: they may hold a port that a new one needs. */
  async take(key: string | undefined): Promise<FixtureHost | undefined> {
    const found = this.#idle.find((idle) => idle.key === key && !idle.host.isSpent)
    if (!found) {
      await this.#stopAll()
      return undefined
    }
    this.#idle = this.#idle.filter((idle) => idle !== found)
    return found.host
  }

  keep(idle: IdleHost): void {
    this.#idle.push(idle)
  }

  /** Notes what went wrong in a host, now stopped, at a time when no test was using it. */
  noteFault(fault: Error | undefined, testName: string): void {
    if (fault) this.#faults.push(`Between tests, in the host that was last used by ${testName}:\n${fault.message}`)
  }

  /** Stops the hosts, and throws what no test could be failed for. */
  async close(): Promise<void> {
    await this.#stopAll()
    if (this.#faults.length > 0) throw new Error(redactor.redact(this.#faults.join('\n\n')))
  }

  async #stopAll(): Promise<void> {
    for (const { host, testName } of this.#idle.splice(0)) {
      const hasCrashed = host.runtime.hasStopped()
      await host.stop()
      this.noteFault(hasCrashed ? host.crashFault() : host.idleFault(), testName)
    }
  }
}
