import { globSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unlessBroken } from '../util/errors.ts'
import { cachePath } from '../util/paths.ts'

/** Three hosts fill about a quarter of this. */
const MOST_BYTES = 256 * 1024 * 1024
const LOOK_EVERY_MS = 60 * 60_000

/** Takes a fifth off a boot. Cached code reports its coverage less exactly, so not when that is measured. */
export function compileCache(): NodeJS.ProcessEnv {
  return process.env.NODE_V8_COVERAGE ? {} : { NODE_COMPILE_CACHE: cachePath('compiled') }
}

/** Node keeps an entry for each path that it has ever loaded, and does not note which are still used. */
export function boundCompileCache(folder: string): void {
  const mark = join(folder, 'measured')
  // A cache that cannot be written does not grow.
  unlessBroken(() => {
    if (Date.now() - (statSync(mark, { throwIfNoEntry: false })?.mtimeMs ?? 0) < LOOK_EVERY_MS) return
    const sizes = globSync('*/*', { cwd: folder }).map(
      (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0,
    )
    if (sizes.reduce((sum, size) => sum + size, 0) > MOST_BYTES) rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder, { recursive: true })
    writeFileSync(mark, '')
  })
}
