import type { Socket } from 'node:net'
import type { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { announcedUrl, withoutUrl } from '../dsh/adapter/output.ts'
import { redactor } from '../report/redactor.ts'
import type { HostProcess } from './host-process.ts'

export interface OutputListeners {
  /** Gets the text without secrets. */
  onOutput?: ((text: string) => void) | undefined
  /** Gets the debugger's address, before the host may wait for one. */
  onDebugger?: ((url: string) => void) | undefined
}

export interface CapturedOutput {
  /** The Web UI's address, once the host has printed it. */
  announced: Promise<string>
  /** The last of what the host printed, without secrets. */
  text(): string
  /** Resolves when this many bytes of stdout and of stderr have been read and given to `onOutput`. */
  readUpTo(byteCounts: number[]): Promise<void>
  /** Leaves stdout to another reader. */
  releaseStdout(): void
}

const KEPT_OUTPUT = 256 * 1024

/** Reads a host's stdout and stderr. */
export function captureOutput(child: HostProcess, { onOutput, onDebugger }: OutputListeners): CapturedOutput {
  const announced = Promise.withResolvers<string>()
  let url: string | undefined
  let printed = ''

  const follow = (stream: Readable): { readUpTo(bytes?: number): Promise<void>; release(): void } => {
    const redacted = onOutput && redactor.stream(onOutput)
    const collect = (text: string): void => {
      printed = (printed + text).slice(-KEPT_OUTPUT)
      redacted?.write(text)
      url ??= announcedUrl(printed)
      if (url) announced.resolve(url)
      const debuggerUrl = onDebugger && /^Debugger listening on (ws:\S+)/m.exec(text)?.[1]
      if (debuggerUrl) onDebugger(debuggerUrl)
    }
    stream.setEncoding('utf8')
    stream.on('data', collect)
    stream.on('close', () => redacted?.end())
    return {
      async readUpTo(bytes = 0) {
        while (!stream.closed && (stream as Socket).bytesRead < bytes) await sleep(1)
        redacted?.flush()
      },
      release: () => stream.off('data', collect),
    }
  }

  const stdout = follow(child.stdout)
  const stderr = follow(child.stderr)
  return {
    announced: announced.promise,
    text: () => redactor.redact(withoutUrl(printed)),
    async readUpTo([ofStdout, ofStderr]) {
      await Promise.all([stdout.readUpTo(ofStdout), stderr.readUpTo(ofStderr)])
    },
    releaseStdout: stdout.release,
  }
}
