import { type MissingRow, missingRows } from '../../host/acquire/incomplete-rows.ts'
import { defaultVersion, lockedVersions } from '../../host/acquire/locks.ts'
import { hostsInCache } from '../../host/acquire/store.ts'
import { askProgram, usersOwnDsh } from '../../host/host.ts'
import { homeLayout } from '../../home/layout.ts'
import { homePath } from '../../home/plan/ownership.ts'
import { versionOfHome } from '../../install/home-host.ts'
import { chooseHost } from '../../project/host-choice.ts'
import { locate } from '../../project/locate.ts'
import { resolveProject } from '../../project/project.ts'
import { versionsWithHome } from '../../runtime/own-home.ts'
import { unlessBroken } from '../../util/errors.ts'
import { variable } from '../../util/variables.ts'
import { type OutputFlags, printResult } from '../output.ts'

interface Listed {
  version: string
  isLocked: boolean
  isDefault: boolean
  /** Its folder in the cache, if it is there. */
  cached: string | null
  /** The rows of a stock install that are turned off in it. */
  lacks: MissingRow[]
  usedBy: string[]
}

/** It downloads nothing and boots nothing. */
export default async function (
  flags: OutputFlags & { plugin?: string[]; dshHome?: string; matrix?: boolean },
): Promise<void> {
  if (flags.matrix) {
    const project = resolveProject(flags)
    return console.log(JSON.stringify(project.settings.hosts ?? [chooseHost(project).version ?? defaultVersion()]))
  }
  const cached = hostsInCache()
  const uses = await usesOfHosts(flags)
  const versions = new Set([...lockedVersions(), ...[...cached, ...uses].map(({ version }) => version)])
  const hosts = [...versions].map((version): Listed => {
    const copies = cached.filter((host) => host.version === version)
    const dir = (copies.find(({ isLocked }) => isLocked) ?? copies[0])?.dir
    return {
      version,
      isLocked: lockedVersions().includes(version),
      isDefault: version === defaultVersion(),
      cached: dir ?? null,
      lacks: dir ? missingRows(dir) : [],
      usedBy: uses.filter((use) => use.version === version).map(({ by }) => by),
    }
  })
  const line = (version: string, lock: string, cache: string, users: string): string =>
    `${version.padEnd(16)} ${lock.padEnd(9)}${cache.padEnd(8)}${users}`.trimEnd()
  printResult(flags, { ok: true, hosts }, [
    line('DSH', 'Locked', 'Cached', 'In use by'),
    ...hosts.map((host) => line(host.version, lockLabel(host), host.cached ? 'yes' : 'no', host.usedBy.join(', '))),
    ...hosts.flatMap(({ version, lacks }) =>
      lacks.map(({ id, needs }) => `${version} has the row ${id} off: its wheel lacks ${needs}.`),
    ),
  ])
}

function lockLabel({ isDefault, isLocked }: Listed): string {
  if (isDefault) return 'default'
  return isLocked ? 'yes' : 'no'
}

async function usesOfHosts(flags: { plugin?: string[]; dshHome?: string }): Promise<{ version: string; by: string }[]> {
  const layout = homeLayout(homePath(flags.dshHome))
  const own = usersOwnDsh()
  const uses = [
    { version: versionOfHome(layout), by: layout.home },
    { version: own && (await askProgram(own)).version, by: `your own ${own}` },
  ]
  const isNamed = (flags.plugin ?? variable('PLUGIN_DIR')) !== undefined
  if (isNamed || unlessBroken(() => locate(undefined, 'none'))) {
    const project = resolveProject({ plugin: flags.plugin })
    const { dir, settings, plugin } = project
    const { bin, version } = chooseHost(project)
    uses.push(
      { version: bin ? (await askProgram(bin)).version : version, by: plugin.name },
      ...(settings.hosts ?? []).map((listed) => ({ version: listed, by: 'its matrix' })),
      ...(['dev', 'gateway'] as const).flatMap((command) =>
        versionsWithHome(command, dir).map((kept) => ({ version: kept, by: `its ${command} sessions` })),
      ),
    )
  }
  return uses.flatMap(({ version, by }) => (version ? [{ version, by }] : []))
}
