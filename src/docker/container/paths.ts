import { join } from 'node:path'
import { variable } from '../../util/variables.ts'

/** A folder of the images, as dev/install/Dockerfile makes them. The root moves so that a role can run outside one. */
export function containerPath(
  folder: 'plugin' | 'data/home' | 'data/plugin' | 'work/plugin' | 'workspace' | 'runner-keys',
): string {
  return join(variable('DSH_DEV_ROOT') ?? '/', folder)
}
