import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { lockedVersions } from '../../host/acquire/locks.ts'
import { FIRST_HOST } from '../../host/adapter/traits.ts'
import type { Host } from '../../host/host.ts'
import { readText } from '../../util/files.ts'
import { tapePaths } from './file.ts'

/** Each host's tapes and stamp are in a folder of its own below this. The first release kept them right here. */
export const TAPE_FOLDER = 'tests/fixtures/model-tape'
export const STAMP_FILE = 'stamp.json'

/** The host of the tapes that the first release recorded in a plugin, if there are any. */
export function hostOfReleasedTapes(pluginDir: string): string | undefined {
  const root = join(pluginDir, TAPE_FOLDER)
  // By their text: a damaged file is for its gate to report. A tape of the proxy alone has no corpus.
  const texts = tapePaths(root)
    .map((path) => readText(path, 64) ?? '')
    .filter((text) => /^corpus:/m.test(text))
  if (texts.length === 0) return undefined
  const stamped = /"hostVersion":\s*"(.+?)"/.exec(readText(join(root, STAMP_FILE), 64) ?? '')?.[1]
  return stamped ?? FIRST_HOST
}

export function tapeFolder(pluginDir: string, host: Host): string {
  const root = join(pluginDir, TAPE_FOLDER)
  const released = hostOfReleasedTapes(pluginDir)
  // With no stamp, they may as well be from a dsh of the user's own.
  const isUnstamped = released !== undefined && !existsSync(join(root, STAMP_FILE))
  return released === host.version || (isUnstamped && !lockedVersions().includes(host.version))
    ? root
    : join(root, host.version)
}
