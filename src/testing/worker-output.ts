import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { format } from 'node:util'
import { redactor } from '../report/redactor.ts'
import { unlessBroken } from '../util/errors.ts'
import { digest } from '../util/files.ts'
import { isInside } from '../util/paths.ts'
import { filterWorkerEvents } from './playwright-internals.ts'
import { redactZip } from './redact-zip.ts'

/** Gives nothing if the bytes hold no secret. */
type Redact = (bytes: Buffer) => Uint8Array | undefined

const IS_TEXT = /^text\/|[/+](json|xml)\b/

/** Takes secrets out of all that Playwright's reporters show: errors, step titles, what a test printed, and attachments. */
export function redactPlaywrightWorker(outputFolder: () => string): void {
  let output = ''
  filterWorkerEvents({
    shown(fields) {
      // Playwright gives the folder only while a test runs, and a trace is attached after that.
      output = unlessBroken(outputFolder) ?? output
      return redactor.redactDeep(fields)
    },
    bytes: (bytes) => redactText(bytes) ?? bytes,
    file(path, contentType) {
      const redact = redactionFor(contentType)
      if (!redact) return path
      return unlessBroken(() => redactedFile(path, output, redact)) ?? path
    },
  })
}

function redactionFor(contentType: string): Redact | undefined {
  if (contentType === 'application/zip') return redactZip
  return IS_TEXT.test(contentType) ? redactText : undefined
}

/** A file outside the tests' output is the author's, such as a snapshot, so a copy is attached in its place. */
function redactedFile(path: string, output: string, redact: Redact): string {
  const clean = redact(readFileSync(path))
  if (!clean) return path
  const target = isInside(output, path) ? path : join(output, 'redacted', digest(path), basename(path))
  mkdirSync(dirname(target), { recursive: true })
  writeFileSync(target, clean)
  return target
}

function redactText(bytes: Buffer): Buffer | undefined {
  const text = bytes.toString()
  const clean = redactor.redact(text)
  return clean === text ? undefined : Buffer.from(clean)
}

export function redactConsole(): void {
  for (const method of ['log', 'info', 'warn', 'error', 'debug'] as const) {
    const print = console[method].bind(console)
    console[method] = (...args: unknown[]) => print('%s', redactor.redact(format(...args)))
  }
}
