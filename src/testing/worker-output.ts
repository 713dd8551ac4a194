import { readFileSync, writeFileSync } from 'node:fs'
import { format } from 'node:util'
import { redactor } from '../report/redactor.ts'
import { unlessBroken } from '../util/errors.ts'

interface Message {
  params?: { method?: string; params?: { path?: string; contentType?: string; body?: string; buffer?: string } }
}

const IS_TEXT = /^text\/|json|xml/

/**
 * All that Playwright's reporters show has come from a worker by `process.send`: errors, step titles, what a test
 * printed, and its attachments. No fixture or reporter of ours could change those for a user's own reporters.
 */
export function redactPlaywrightWorker(): void {
  const send = process.send?.bind(process)
  if (!send || process.env.TEST_WORKER_INDEX === undefined) return
  const inBase64 = (encoded: string): string => {
    const text = Buffer.from(encoded, 'base64').toString()
    return redactor.redact(text) === text ? encoded : Buffer.from(redactor.redact(text)).toString('base64')
  }
  process.send = ((message: Message, ...rest: []) => {
    const { method, params: event } = message.params ?? {}
    if (!event) return send(message, ...rest)
    const { path, contentType = '', body, buffer, ...others } = event
    if (method === 'attach' && path && IS_TEXT.test(contentType))
      unlessBroken(() => writeFileSync(path, redactor.redact(readFileSync(path, 'utf8'))))
    const params = {
      ...event,
      ...redactReported(others),
      ...(body && { body: inBase64(body) }),
      ...(buffer && { buffer: inBase64(buffer) }),
    }
    return send({ ...message, params: { ...message.params, params } }, ...rest)
  }) as typeof process.send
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
