import { isUtf8 } from 'node:buffer'
import { createRequire } from 'node:module'
import { isDeepStrictEqual } from 'node:util'
import type * as Fflate from 'fflate'
import { redactor } from '../report/redactor.ts'
import { unlessBroken } from '../util/errors.ts'

/** The frames of a Playwright trace's film strip. */
const SCREENCAST = /^(screencast\/|resources\/page@).*\.jpeg$/

/** These hold one event a line, as JSON. */
const EVENTS = /\.(trace|network)$/

/** Its strings are read as they are shown, so that a secret is found however often it was escaped. */
function redactEvent(line: string): string {
  const event: unknown = unlessBroken(() => JSON.parse(line))
  const clean = redactor.redactDeep(event)
  return isDeepStrictEqual(clean, event) ? line : JSON.stringify(clean)
}

/** A zip file, such as a Playwright trace, without secrets. Nothing if it holds none. */
export function redactZip(zip: Buffer): Uint8Array | undefined {
  const { unzipSync, zipSync }: typeof Fflate = createRequire(import.meta.url)('fflate')
  const files = unzipSync(zip)
  let hasSecret = false
  for (const [name, bytes] of Object.entries(files)) {
    const text = isUtf8(bytes) ? Buffer.from(bytes).toString() : ''
    const clean = redactor.redact(EVENTS.test(name) ? text.replace(/^\{.*\}$/gm, redactEvent) : text)
    if (clean === text) continue
    files[name] = Buffer.from(clean)
    hasSecret = true
  }
  if (!hasSecret) return undefined
  // A picture may show what the text held.
  return zipSync(Object.fromEntries(Object.entries(files).filter(([name]) => !SCREENCAST.test(name))))
}
