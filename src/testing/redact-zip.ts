import { isUtf8 } from 'node:buffer'
import { createRequire } from 'node:module'
import { isDeepStrictEqual } from 'node:util'
import type * as Fflate from 'fflate'
import { redactor } from '../report/redactor.ts'
import { unlessBroken } from '../util/errors.ts'
import { TRACE_ENTRY } from './playwright-internals.ts'

/** The line is parsed first, so that a secret is found however often it was escaped. */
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
    const clean = redactor.redact(TRACE_ENTRY.events.test(name) ? text.replace(/^\{.*\}$/gm, redactEvent) : text)
    if (clean === text) continue
    files[name] = Buffer.from(clean)
    hasSecret = true
  }
  if (!hasSecret) return undefined
  // The film strip may show the secret too.
  return zipSync(Object.fromEntries(Object.entries(files).filter(([name]) => !TRACE_ENTRY.filmStrip.test(name))))
}
