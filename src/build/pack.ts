import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pnpmCommand } from '../host/acquire/pnpm.ts'
import type { Package } from '../project/plugin.ts'
import { workspaceOf } from '../project/workspace.ts'
import { lastLines } from '../report/terminal.ts'
import { failed } from '../util/errors.ts'
import { type RunResult, run } from '../util/process.ts'
import { keepingOutput } from './keep-output.ts'
import { managerOf } from './package-manager.ts'

/** Packs a package into the empty folder `into` as its package manager would publish it. Returns the tarball's path. */
export async function packForPublishing(plugin: Package, into: string): Promise<string> {
  const workspace = workspaceOf(plugin.dir)
  // Only it can rewrite a workspace's ranges.
  const manager = await managerOf(workspace, workspace.members.size > 1)
  return keepingOutput([plugin], async () =>
    tarballIn(into, plugin.dir, await manager.exec(manager.pack(into), plugin.dir)),
  )
}

/** With no script run. npm 10 runs "prepare" even when told to ignore scripts. */
export async function packAsItIs(dir: string, into: string): Promise<string> {
  const flags = ['--config.ignore-scripts=true', '--config.pm-on-fail=ignore', '--pack-destination', into]
  return tarballIn(into, dir, await run([...pnpmCommand(), 'pack', ...flags], { cwd: dir }))
}

function tarballIn(into: string, dir: string, packing: RunResult): string {
  const name = readdirSync(into).find((file) => file.endsWith('.tgz'))
  if (packing.ok && name) return join(into, name)
  throw failed(
    'PACK_FAILED',
    `Packing ${dir} failed: ${lastLines(packing.output, 10)}`,
    'Pack it there yourself to see more.',
  )
}
