import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { installPackages } from '../../host/acquire/pnpm.ts'
import { readPlugin } from '../../project/plugin.ts'
import { progress } from '../../report/terminal.ts'
import { digest } from '../../util/files.ts'
import { makeFolderOnce } from '../../util/lock.ts'
import { cachePath, packagePath } from '../../util/paths.ts'
import type { Bundle } from '../description.ts'

const FILES = ['package.json', 'cordis.patch.yml', 'lib/index.js']

/**
 * A companion that comes with dsh-dev. Its dependency is a program of some 300 MB, so that stays in the
 * cache and each home gets a link. The bundle loads without it, so a cleared cache stops no boot.
 */
export async function shippedCompanion(folder: string): Promise<Bundle> {
  const { dir, name, manifest } = readPlugin(packagePath('plugins', folder))
  const dependencies = Object.entries(manifest.dependencies ?? {})
  const specs = dependencies.map(([dependency, version]) => `${dependency}@${version}`)
  const libraries = cachePath('libraries', digest(...specs))
  await makeFolderOnce(libraries, (draft) => {
    progress(`Installing ${specs.join(', ')} into the cache (once)`)
    return installPackages(specs, draft)
  })

  const copyOf = cachePath('companions', digest(libraries, ...FILES.map((file) => readFileSync(join(dir, file)))))
  await makeFolderOnce(copyOf, async (draft) => {
    for (const file of FILES) cpSync(join(dir, file), join(draft, 'node_modules', name, file))
    for (const [dependency] of dependencies) {
      const link = join(draft, 'node_modules', dependency)
      mkdirSync(dirname(link), { recursive: true })
      symlinkSync(join(libraries, 'node_modules', dependency), link)
    }
  })
  return { ...readPlugin(join(copyOf, 'node_modules', name)), copyOf }
}
