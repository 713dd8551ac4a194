import { join, relative } from 'node:path'
import { type Purpose, installDependencies, missingDependencies } from '../../build/dependencies.ts'
import { type Package, installedPackage } from '../../project/plugin.ts'
import { resolveProject } from '../../project/project.ts'
import { workspaceOf } from '../../project/workspace.ts'
import { progress } from '../../report/terminal.ts'
import { linkTo } from '../../util/files.ts'
import { isInside } from '../../util/paths.ts'
import { variable } from '../../util/variables.ts'
import { LAYOUT_VARIABLE, type Layout, mountOf } from '../layout.ts'
import { startMirror } from './mirror.ts'
import { containerPath } from './paths.ts'

/** The live copy of all that is mounted. */
export interface Checkout extends AsyncDisposable {
  /** The plugins' folders in the copy. */
  plugins: [string, ...string[]]
  /** Installs what they need, for this container's own system. */
  provideDependencies(purpose: Purpose): Promise<void>
}

/** `results` are folders of the first plugin that lead back into the checkout. */
export async function copyCheckout(area: 'data' | 'work', results: string[] = []): Promise<Checkout> {
  const layout = JSON.parse(variable(LAYOUT_VARIABLE) ?? 'null') as Layout | null
  const root = containerPath('.')
  const copies = containerPath(area)
  const inside = (paths: string[] | undefined): string[] => paths?.map(mountOf) ?? ['plugin']
  const plugins = inside(layout?.plugins).map((path) => join(copies, path)) as Checkout['plugins']
  const watchers: AsyncDisposable[] = []
  for (const path of inside(layout?.folders)) {
    const copy = join(copies, path)
    const shared = isInside(copy, plugins[0]) ? results.map((name) => relative(copy, join(plugins[0], name))) : []
    watchers.push(await startMirror({ checkout: join(root, path), copy, shared }))
  }
  if (layout && area === 'work') linkTo(plugins[0], join(copies, 'plugin'))
  return {
    plugins,
    async provideDependencies(purpose) {
      for (const plugin of resolveProject({ plugin: plugins }).local)
        await installOrBorrow(plugin, join(root, relative(copies, plugin.dir)), purpose)
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(watchers.map((watcher) => watcher[Symbol.asyncDispose]()))
    },
  }
}

/** If the install fails, as it does offline, links the packages that are installed in the checkout. */
async function installOrBorrow(plugin: Package, checkout: string, purpose: Purpose): Promise<void> {
  try {
    await installDependencies(plugin, purpose)
  } catch (error) {
    const { members } = workspaceOf(plugin.dir)
    const missing = missingDependencies(plugin, purpose)
    const found = missing.map((name) => [name, members.get(name)?.dir ?? installedPackage(checkout, name)] as const)
    if (found.some(([, dir]) => !dir)) throw error
    progress(`Could not install ${missing.join(', ')}: using the checkout's own.`)
    for (const [name, dir = ''] of [...found, ['.bin', join(checkout, 'node_modules/.bin')]])
      linkTo(dir, join(plugin.dir, 'node_modules', name))
  }
}
