import { announcedUrl } from '../dsh/adapter/output.ts'
import type { LogLine } from '../in-host/protocol.ts'
import { logText } from '../instance/silent-faults.ts'
import { withoutStack } from '../support/location.ts'
import { progress } from '../support/terminal.ts'

/** A host that is dying prints pages of stack. Gathering for this long keeps them together, to be dropped. */
const CRASH_WINDOW_MS = 300

/** Shows what the plugin logs and prints, and holds back what a failure report would say again. */
export class HostOutput {
  rowIds: string[] = []
  #held: string[] | undefined
  #printed = ''

  onLog = (line: LogLine): void => {
    const isOwn = this.rowIds.includes(line.rowId ?? '')
    if (!isOwn && line.level !== 'error' && line.level !== 'warn') return
    const text = `${line.level} ${logText(line)}`
    if (line.level === 'error' && this.#held) this.#held.push(text)
    else progress(text)
  }

  onOutput = (text: string): void => {
    if (!this.#printed) setTimeout(() => this.#flush(), CRASH_WINDOW_MS).unref()
    this.#printed += text
  }

  /** Runs a start or a reload. If it fails, its own error tells the story. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    this.#held = []
    try {
      const result = await work()
      new Set(this.#held).forEach(progress)
      return result
    } finally {
      this.#held = undefined
    }
  }

  #flush(): void {
    const text = this.#printed.replace(/^dsh web: .*\n/gm, (line) =>
      announcedUrl(line) || /opening/.test(line) ? '' : line,
    )
    this.#printed = ''
    const crash = text.search(/^(file:\/\/\S+:\d+\n|dsh: fatal)/m)
    const shown = (crash < 0 ? text : text.slice(0, crash)).trimEnd()
    if (shown) progress(/\n\s+at /.test(shown) ? withoutStack(shown) : shown)
  }
}
