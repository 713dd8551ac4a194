import type { EventEmitter } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { withoutUrl } from '../../host/adapter/output.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { LogLine, Thrown } from '../../host/protocol/probe.ts'
import { type Fault, faultOf, withoutStack } from '../../report/location.ts'
import { placeText } from '../../report/place.ts'
import { redactor } from '../../report/redactor.ts'
import { placesInPage } from '../../runtime/page-stack.ts'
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
  readonly #pageFaults = new Map<string, Fault>()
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
    if (!this.#printed) setTimeout(() => this.flush(), CRASH_WINDOW_MS).unref()
    this.#printed += text
  }

  onThrown = (thrown: Thrown): void => {
    const fault = faultOf(thrown)
    if (this.rowIds.includes(fault.rowId ?? '')) this.#events.emit('thrown', fault)
  }

  onDebugger = (url: string): void => void this.#events.emit('debugger', url)

  /** React and the host each log the same throw, and the host's own errors are not the author's. */
  async onPageError(hostUrl: string, stack: string, plugins: readonly Plugin[]): Promise<void> {
    const places = (await Promise.all(plugins.map((plugin) => placesInPage(hostUrl, stack, plugin))))
      .flat()
      .map(placeText)
    const [, slot, message = ''] =
      /^(?:slot entry crashed in '(.+?)': )?([^]*?)(?:\s*\n\s+at |$)/.exec(redactor.redact(stack)) ?? []
    if (places.length === 0 && !plugins.some(({ name }) => message.includes(name))) return
    const key = places[0] ?? message
    const isFirst = !this.#pageFaults.has(places[0] ?? message)
    if (isFirst || slot)
      this.#pageFaults.set(key, {
        where: slot ? `the page, in ${slot}` : 'the page',
        message,
        places: [...new Set(places)],
      })
    if (!isFirst) return
    await sleep(CRASH_WINDOW_MS)
    this.#events.emit('thrown', this.#pageFaults.get(key) as Fault)
    this.#pageFaults.delete(key)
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

  flush(): void {
    const text = withoutUrl(this.#printed)
    this.#printed = ''
    const crash = text.search(/^file:\/\/\S+:\d+\n|dsh: fatal|dsh: warning: \d+ entr\w+ did not activate/m)
    const shown = (crash < 0 ? text : text.slice(0, crash)).trimEnd()
    if (shown) this.#events.emit('output', /\n\s+at /.test(shown) ? withoutStack(shown) : shown)
  }
}
