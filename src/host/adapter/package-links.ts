import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { packageAround } from '../../util/paths.ts'

/**
 * Fills `modules` with a link to each package that the host at `entry` depends on, the nearest first.
 * Hosts up to 0.1.1 make such a folder themselves. Later ones keep the same table in memory.
 */
export function linkHostPackages(entry: string, modules: string): void {
  const queue = [packageAround(realpathSync(entry))]
  const seen = new Set<string>()
  for (const dir of queue) {
    const path = join(dir, 'package.json')
    const { name, dependencies, peerDependencies } = JSON.parse(readFileSync(path, 'utf8'))
    if (seen.has(name)) continue
    seen.add(name)
    mkdirSync(dirname(join(modules, name)), { recursive: true })
    symlinkSync(dir, join(modules, name))
    for (const needed of Object.keys({ ...dependencies, ...peerDependencies })) {
      const places = createRequire(path).resolve.paths(needed) ?? []
      const found = places.map((place) => join(place, needed)).find(isPackage)
      if (found) queue.push(realpathSync(found))
    }
  }
}

function isPackage(dir: string): boolean {
  return existsSync(join(dir, 'package.json'))
}
