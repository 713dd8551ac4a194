import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { format } from 'node:util'
import { redactor } from '../report/redactor.ts'
import { unlessBroken } from '../util/errors.ts'
import { digest, writeText } from '../util/files.ts'
import { isInside } from '../util/paths.ts'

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
  const inBase64 = (encoded: string): string => {
    const text = Buffer.from(encoded, 'base64').toString()
    return redactor.redact(text) === text ? encoded : Buffer.from(redactor.redact(text)).toString('base64')
  }
  let output = ''
  process.send = ((message: Message, ...rest: []) => {
    const { method, params: event } = message.params ?? {}
    if (!event) return send(message, ...rest)
    const { path, contentType = '', body, buffer, ...others } = event
    // It is known only while a test runs.
    output = unlessBroken(outputFolder) ?? output
    const isTextFile = method === 'attach' && path && IS_TEXT.test(contentType)
    const params = {
      ...event,
      ...redactReported(others),
      ...(isTextFile && { path: unlessBroken(() => redactedFile(path, output)) ?? path }),
      ...(body && { body: inBase64(body) }),
      ...(buffer && { buffer: inBase64(buffer) }),
    }
    return send({ ...message, params: { ...message.params, params } }, ...rest)
  }) as typeof process.send
}

/** A file outside the tests' output is the author's, such as a snapshot, so a copy is attached in its place. */
function redactedFile(path: string, output: string): string {
  const text = readFileSync(path, 'utf8')
  if (redactor.redact(text) === text) return path
  const target = isInside(output, path) ? path : join(output, 'redacted', digest(path), basename(path))
  writeText(target, redactor.redact(text))
  return target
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
