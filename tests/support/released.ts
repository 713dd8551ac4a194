import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { RELEASED, tempDir, writeFiles } from './machine.ts'

/** An unbuilt copy of the last release's examples/hello, with the baseline, tape and stamp that it wrote. */
export function releasedHello(files = {}) {
  const dir = join(tempDir(), 'hello')
  cpSync(join(RELEASED, 'examples/hello'), dir, { recursive: true })
  return writeFiles(dir, files)
}
