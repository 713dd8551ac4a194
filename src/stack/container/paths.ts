import { join } from 'node:path'
import { variable } from '../../util/variables.ts'

/** A folder of the images, as dev/install/Dockerfile makes them. The root moves so that a role can run outside one. */
export function containerPath(folder: 'plugin' | 'data' | 'work' | 'workspace' | 'runner-keys' | '.'): string {
  return join(variable('DSH_DEV_ROOT') ?? '/', folder)
}

/** Names the author's files as they know them. */
export function withOuterPaths(text: string): string {
  const copies = (['data', 'work'] as const).map((area) => containerPath(area))
  const checkout = variable('DSH_DEV_CHECKOUT') ?? 'examples/hello'
  const inside = [...copies.map((copy) => `${copy}/plugin`), containerPath('plugin')]
  const whole = (paths: string[]): RegExp => new RegExp(`(?<![\\w.-])(${paths.join('|')})(?![\\w-])`, 'g')
  return text.replace(whole(inside), () => checkout).replace(whole(copies.map((copy) => `${copy}/folders`)), '')
}
