// Which plugin a stack's data volume belongs to.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { peekManifest } from '../project/workspace.ts'
import { unlessBroken } from '../util/errors.ts'
import { jsonText, readText, writeText } from '../util/files.ts'

const OWNER_FILE = 'owner.json'
/** Release 0.1 wrote no owner file. The manifest in its copy of the plugin gives the name, but no folder. */
const PLUGIN_COPY = 'plugin'

export interface Owner {
  name: string | undefined
  /** The plugin's folder outside the container. Empty if Compose mounted the example, and undefined if not known. */
  dir: string | undefined
}

/** Inside a container that has the volume at `dataDir`. */
export function readOwner(dataDir: string): Owner {
  const path = join(dataDir, OWNER_FILE)
  if (existsSync(path)) return JSON.parse(readText(path) ?? '')
  return { name: peekManifest(join(dataDir, PLUGIN_COPY)).name, dir: undefined }
}

/** From outside. `runScript` runs a shell script with the volume at /data, and returns what it printed. */
export async function readOwnerOfVolume(runScript: (script: string) => Promise<string>): Promise<Owner> {
  const text = await runScript(`cat /data/${OWNER_FILE} 2>/dev/null || cat /data/${PLUGIN_COPY}/package.json`)
  const { name, dir } = unlessBroken(() => JSON.parse(text)) ?? {}
  return { name, dir }
}

export function writeOwner(dataDir: string, owner: Owner): void {
  writeText(join(dataDir, OWNER_FILE), jsonText(owner))
}
