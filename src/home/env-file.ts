import { statSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { badInput } from '../util/errors.ts'
import { readText, withoutBom } from '../util/files.ts'

/** DSH reads a folder's `.env` as plain UTF-8, and says nothing when a key is lost that way. */
export function refuseMisreadEnvFile(dir: string): void {
  const path = join(dir, '.env')
  // A Python environment is often a folder of this name.
  const text = statSync(path, { throwIfNoEntry: false })?.isFile() ? (readText(path) ?? '') : ''
  if (text.includes('\0'))
    throw badInput('NOT_UTF8', `${path} is UTF-16, of which DSH reads no key.`, 'Save it as UTF-8.')
  const asDshReadsIt = parseEnv(text)
  const lost = Object.keys(parseEnv(withoutBom(text))).find((name) => !(name in asDshReadsIt))
  if (lost)
    throw badInput(
      'ENV_BOM',
      `${path} starts with a byte order mark, so DSH would not see ${lost}.`,
      'Save it as UTF-8 without BOM.',
    )
}
