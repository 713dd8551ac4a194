// Checks on the volumes that a container is given.
import { accessSync, constants, mkdirSync } from 'node:fs'
import { peekManifest } from '../../project/workspace.ts'
import { badInput, machineLacks } from '../../util/errors.ts'
import { variable } from '../../util/variables.ts'
import { type Owner, readOwner, writeOwner } from '../owner.ts'
import { containerPath } from './paths.ts'

/**
 * Records this plugin as the owner of the data volume, and refuses another plugin's. Two plugins can get the same
 * volume, because Compose drops some characters of a path from a project's name.
 */
export function claimData(): void {
  const data = containerPath('data')
  const now: Owner = { name: peekManifest(containerPath('plugin')).name, dir: variable('DSH_DEV_CHECKOUT') ?? '' }
  const owner = readOwner(data)
  if (owner.name && now.name && owner.name !== now.name && owner.dir !== now.dir) {
    throw badInput(
      'ANOTHERS_DATA',
      `This stack's volumes hold the sessions of ${owner.name}, not of ${now.name}.`,
      'Start it with "dsh-dev up", or give it a project of its own with "docker compose -p NAME".',
    )
  }
  if (now.name) writeOwner(data, now)
}

export function refuseUnwritableWorkspace(): void {
  if (isWritable(containerPath('workspace'))) return
  throw machineLacks(
    'WORKSPACE_UNWRITABLE',
    `The container's user, uid ${process.getuid?.()}, cannot write in WORKSPACE_DIR.`,
    'Run "chmod g+w" on it, and start with "dsh-dev up", which gives that user the folder\'s group.',
  )
}

export function isWritable(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true })
    accessSync(folder, constants.W_OK)
    return true
  } catch {
    return false
  }
}
