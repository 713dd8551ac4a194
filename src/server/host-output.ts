import type { EventEmitter } from 'node:events'
import { withoutUrl } from '../dsh/adapter/output.ts'
import type { Plugin } from '../project/plugin.ts'
import type { LogLine } from '../protocol/probe.ts'
import { withoutStack } from '../report/location.ts'
import type { DevEvents } from './events.ts'

/** A host that is dying prints pages of stack. Gathering for this long keeps them together, to be dropped. */
const CRASH_WINDOW_MS = 300

/** Passes on what the plugins log and print, and holds back what a failure would say again. */
export class HostOutput {
  rowIds: string[] = []
  companions: Plugin[] = []
  /** The errors that have been logged during the start or reload that is under way. */
  held: LogLine[] | undefined
  readonly #events: EventEmitter<DevEvents>
  #printed = ''

  constructor(events: EventEmitter<DevEvents>) {
    this.#events = events
  }

  onLog = (line: LogLine): void => {
    const isOwn = this.rowIds.includes(line.rowId ?? '')
    if (!isOwn && line.level !== 'error' && line.level !== 'warn') return
    if (this.companions.some(({ name }) => name === line.packageName))
      this.#events.emit(
        'progress',
        `The companion ${line.packageName} has a fault of its own: ${withoutStack(line.text)}`,
      )
    else if (line.level === 'error' && this.held) this.held.push(line)
    else this.#events.emit('log', line)
  }

  onOutput = (text: string): void => {
    if (!this.#printed) setTimeout(() => this.#flush(), CRASH_WINDOW_MS).unref()
    this.#printed += text
  }

  /** Runs a start or a reload. If it fails, its own error tells the story. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    this.held = []
    try {
      const result = await work()
      for (const line of new Map(this.held.map((held) => [held.text, held])).values()) this.#events.emit('log', line)
      return result
    } finally {
      this.held = undefined
    }
  }

  #flush(): void {
    const text = withoutUrl(this.#printed)
    this.#printed = ''
    const crash = text.search(/^(file:\/\/\S+:\d+\n|dsh: fatal|dsh: warning: \d+ entr\w+ did not activate)/m)
    const shown = (crash < 0 ? text : text.slice(0, crash)).trimEnd()
    if (shown) this.#events.emit('output', /\n\s+at /.test(shown) ? withoutStack(shown) : shown)
  }
}
