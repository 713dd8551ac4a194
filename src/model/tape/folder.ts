import { join } from 'node:path'
import { lockedVersions } from '../../host/acquire/locks.ts'
import { FIRST_HOST } from '../../host/adapter/traits.ts'
import type { Host } from '../../host/host.ts'
import { readText } from '../../util/files.ts'
import { tapePaths } from './file.ts'

/** Each host's tapes and stamp are in a folder of its own below this. */
export const TAPE_FOLDER = 'tests/fixtures/model-tape'
export const STAMP_FILE = 'stamp.json'

/** The host of the tapes that stand directly in TAPE_FOLDER, where release 0.1 put them. */
export interface RootTapes {
  host: string
  /** They have no stamp to name their host. */
  isHostGuessed: boolean
}

export function readRootTapes(pluginDir: string): RootTapes | undefined {
  const root = join(pluginDir, TAPE_FOLDER)
  // Nothing is parsed, because a damaged file is for its gate to report. Only a test's tape has a corpus.
  const texts = tapePaths(root).map((path) => readText(path, 64) ?? '')
  if (!texts.some((text) => /^corpus:/m.test(text))) return undefined
  const stamp = readText(join(root, STAMP_FILE), 64)
  const stampedHost = /"hostVersion":\s*"(.+?)"/.exec(stamp ?? '')?.[1]
  return { host: stampedHost ?? FIRST_HOST, isHostGuessed: stamp === undefined }
}

export function tapeFolder(pluginDir: string, host: Host): string {
  const root = join(pluginDir, TAPE_FOLDER)
  const rootTapes = readRootTapes(pluginDir)
  if (rootTapes?.host === host.version) return root
  // They may just as well be from a dsh of the user's own.
  if (rootTapes?.isHostGuessed && !lockedVersions().includes(host.version)) return root
  return join(root, host.version)
}
