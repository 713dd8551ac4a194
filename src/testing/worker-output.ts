import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { format } from 'node:util'
import { redactor } from '../report/redactor.ts'
import { unlessBroken } from '../util/errors.ts'
import { digest } from '../util/files.ts'
import { isInside } from '../util/paths.ts'
import { redactZip } from './redact-zip.ts'

interface Message {
  params?: { method?: string; params?: { path?: string; contentType?: string; body?: string; buffer?: string } }
}

const IS_TEXT = /^text\/|[/+](json|xml)\b/

/**
 * All that Playwright's reporters show has come from a worker by `process.send`: errors, step titles, what a test
 * printed, and its attachments. No fixture or reporter of ours could change those for a user's own reporters.
 */
export function redactPlaywrightWorker(outputFolder: () => string): void {
  const send = process.send?.bind(process)
  if (!send || process.env.TEST_WORKER_INDEX === undefined) return
  const inBase64 = (encoded: string): string =>
    redactText(Buffer.from(encoded, 'base64'))?.toString('base64') ?? encoded
  let output = ''
  process.send = ((message: Message, ...rest: []) => {
    const { method, params: event } = message.params ?? {}
    if (!event) return send(message, ...rest)
    const { path, contentType = '', body, buffer, ...others } = event
    // It is known only while a test runs.
    output = unlessBroken(outputFolder) ?? output
    const redact = contentType === 'application/zip' ? redactZip : IS_TEXT.test(contentType) ? redactText : undefined
    const params = {
      ...event,
      ...redactReported(others),
      ...(method === 'attach' &&
        path &&
        redact && { path: unlessBroken(() => redactedFile(path, output, redact)) ?? path }),
      ...(body && { body: inBase64(body) }),
      ...(buffer && { buffer: inBase64(buffer) }),
    }
    return send({ ...message, params: { ...message.params, params } }, ...rest)
  }) as typeof process.send
}

/** A file outside the tests' output is the author's, such as a snapshot, so a copy is attached in its place. */
function redactedFile(path: string, output: string, redact: (bytes: Buffer) => Uint8Array | undefined): string {
  const clean = redact(readFileSync(path))
  if (!clean) return path
  const target = isInside(output, path) ? path : join(output, 'redacted', digest(path), basename(path))
  mkdirSync(dirname(target), { recursive: true })
  writeFileSync(target, clean)
  return target
}

/** Nothing if it holds no secret. */
function redactText(bytes: Buffer): Buffer | undefined {
  const text = bytes.toString()
  const clean = redactor.redact(text)
  return clean === text ? undefined : Buffer.from(clean)
}

/** Ids and states must stay as they are, even where a secret is a common word. */
function redactReported(event: object): object {
  const shown = Object.entries(event).filter(([key]) =>
    /^(errors?|fatalErrors|text|title|subtitle|params|annotations|suggestedRebaseline)$/.test(key),
  )
  return redactor.redactDeep(Object.fromEntries(shown))
}

export function redactConsole(): void {
  for (const method of ['log', 'info', 'warn', 'error', 'debug'] as const) {
    const print = console[method].bind(console)
    console[method] = (...args: unknown[]) => print('%s', redactor.redact(format(...args)))
  }
}
