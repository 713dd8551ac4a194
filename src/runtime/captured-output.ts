import type { Readable } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { announcedUrl, withoutUrl } from '../host/adapter/output.ts'
import { redactor } from '../report/redactor.ts'
import type { HostProcess } from './host-process.ts'

export interface OutputListeners {
  /** Gets whole lines without secrets, so that those of stdout and stderr do not run into each other. */
  onOutput?: ((text: string) => void) | undefined
  /** Gets the debugger's address, before the host may wait for one. */
  onDebugger?: ((url: string) => void) | undefined
}

export interface CapturedOutput {
  /** The Web UI's address, once the host has printed it. */
  announced: Promise<string>
  /** The last of what the host printed, without secrets. */
  text(): string
  /** Gives `onOutput` all that is in the pipes, a last line without its end too. */
  drain(): Promise<void>
  /** Leaves stdout to another reader. */
  releaseStdout(): void
}

const KEPT_OUTPUT = 256 * 1024
const LONGEST_URL_LINE = 4096

/** Reads a host's stdout and stderr. */
export function captureOutput(child: HostProcess, { onOutput, onDebugger }: OutputListeners): CapturedOutput {
  const announced = Promise.withResolvers<string>()
  let hasAnnounced = false
  let printed = ''

  // Only redacted lines are kept: once text has been cut or mixed, a part of a secret can no longer be told.
  const keep = (text: string): void => {
    const lines = text.endsWith('\n') ? text : `${text}\n`
    printed = (printed + lines).slice(-KEPT_OUTPUT)
    onOutput?.(lines)
  }

  const follow = (stream: Readable): { flush(): void; release(): void } => {
    const redacted = redactor.stream(keep)
    let beforeUrl = ''
    const collect = (text: string): void => {
      redacted.write(text)
      if (!hasAnnounced) {
        beforeUrl = beforeUrl.slice(-LONGEST_URL_LINE) + text
        const url = announcedUrl(beforeUrl)
        hasAnnounced = url !== undefined
        if (url) announced.resolve(url)
      }
      const debuggerUrl = onDebugger && /^Debugger listening on (ws:\S+)/m.exec(text)?.[1]
      if (debuggerUrl) onDebugger(debuggerUrl)
    }
    stream.setEncoding('utf8')
    stream.on('data', collect)
    stream.on('close', () => redacted.flush())
    return { flush: () => redacted.flush(), release: () => stream.off('data', collect) }
  }

  const stdout = follow(child.stdout)
  const stderr = follow(child.stderr)
  return {
    announced: announced.promise,
    text: () => redactor.redact(withoutUrl(printed)),
    async drain() {
      // Node empties its pipes once in each turn of the event loop. The first wait only ends the turn that is under way.
      await setImmediate()
      await setImmediate()
      stdout.flush()
      stderr.flush()
    },
    releaseStdout: stdout.release,
  }
}
