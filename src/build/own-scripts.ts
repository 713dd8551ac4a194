import { existsSync, globSync, lstatSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { peekManifest } from '../project/workspace.ts'
import type { RunResult } from '../util/process.ts'

/** Where npm and pnpm keep the packages that they have downloaded. */
const MANIFESTS = 'node_modules/{,*/node_modules/,@*/*/node_modules/,.pnpm/*/node_modules/}{*,@*/*}/package.json'

/**
 * For an install that does not follow the project's lockfile. The project's own `prepare` or `postinstall` would run
 * on other versions than its author's, and may rewrite files that are committed. So only its dependencies' scripts run.
 */
export async function installWithoutOwnScripts(
  root: string,
  installArgs: string[],
  manager: (args: string[]) => Promise<RunResult>,
): Promise<RunResult> {
  const installed = await manager([...installArgs, '--ignore-scripts'])
  const names = installed.ok ? packagesWithScripts(root) : []
  // pnpm refuses to rebuild with other settings than it has installed with.
  const settings = installArgs.filter((arg) => arg.startsWith('--config.'))
  // With no name, both would run the project's scripts too.
  return names.length > 0 ? manager(['rebuild', ...names, ...settings]) : installed
}

function packagesWithScripts(root: string): string[] {
  const folders = globSync(MANIFESTS, { cwd: root }).map((path) => join(root, dirname(path)))
  const names = folders.flatMap((dir) => {
    const { name, scripts = {} } = peekManifest(dir)
    const hasScript =
      scripts.preinstall ?? scripts.install ?? scripts.postinstall ?? existsSync(join(dir, 'binding.gyp'))
    // A link leads to a package of the workspace, or to one that is listed elsewhere too.
    return hasScript && typeof name === 'string' && !lstatSync(dir).isSymbolicLink() ? name : []
  })
  return [...new Set(names)]
}
