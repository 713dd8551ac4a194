import { isUtf8 } from 'node:buffer'
import { createRequire } from 'node:module'
import type * as Fflate from 'fflate'
import { redactor } from '../report/redactor.ts'

/** The frames of a Playwright trace's film strip. */
const SCREENCAST = /^(screencast\/|resources\/page@).*\.jpeg$/

/** A zip file, such as a Playwright trace, without secrets. Nothing if it holds none. */
export function redactZip(zip: Buffer): Uint8Array | undefined {
  const { unzipSync, zipSync }: typeof Fflate = createRequire(import.meta.url)('fflate')
  const files = unzipSync(zip)
  let hasSecret = false
  for (const [name, bytes] of Object.entries(files)) {
    const text = isUtf8(bytes) ? Buffer.from(bytes).toString() : ''
    const clean = redactor.redact(text)
    if (clean === text) continue
    files[name] = Buffer.from(clean)
    hasSecret = true
  }
  if (!hasSecret) return undefined
  // A picture may show what the text held.
  return zipSync(Object.fromEntries(Object.entries(files).filter(([name]) => !SCREENCAST.test(name))))
}
