import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { badInput } from '../../util/errors.ts'
import { jsonText, remove, writeText } from '../../util/files.ts'
import { packagePath } from '../../util/paths.ts'
import { parseYaml, yamlText } from '../../util/yaml.ts'
import { FIRST_HOST } from '../adapter/traits.ts'
import semver from '../../vendor/semver.ts'
import { HOST_PACKAGE, lockedVersions } from './locks.ts'
import { pnpm } from './pnpm.ts'
import { publishedVersions } from './registry.ts'

export async function publishedVersion(wanted: string): Promise<string> {
  const isVersionOrTag = semver.valid(wanted) || /^[a-z][\w-]+$/i.test(wanted)
  const [found] = isVersionOrTag ? await publishedVersions(HOST_PACKAGE, wanted) : []
  if (found) return found.version
  throw badInput(
    'HOST_VERSION_UNKNOWN',
    `${HOST_PACKAGE}@${wanted} is not a published version.`,
    `"npm view ${HOST_PACKAGE} versions" lists them. The locked ones are ${lockedVersions().join(', ')}.`,
  )
}

export async function installPinned(version: string, dir: string): Promise<void> {
  await pinHost(await publishedVersion(version), dir)
  await pnpm(['install', '--frozen-lockfile'], dir, `DSH ${version}`)
}

/**
 * Writes a manifest, overrides and a lockfile for `version` into `dir`. DSH boots only with the packages
 * that it was released with, and those are the floors of the ranges that it declares.
 */
export async function pinHost(version: string, dir: string): Promise<void> {
  const lockedWorkspace = packagePath('dev/hosts', FIRST_HOST, 'pnpm-workspace.yaml')
  const workspace = parseYaml(readFileSync(lockedWorkspace, 'utf8'), lockedWorkspace) as object
  const resolveWith = async (overrides: Record<string, string>, ...flags: string[]): Promise<void> => {
    remove(join(dir, 'pnpm-lock.yaml'))
    // Another version may bring build scripts that the list does not know: they stay off.
    writeText(join(dir, 'pnpm-workspace.yaml'), yamlText({ ...workspace, strictDepBuilds: false, overrides }))
    await pnpm(['install', '--lockfile-only', '--no-frozen-lockfile', ...flags], dir, `DSH ${version}`)
  }
  const manifest = { name: 'dsh-dev-host', private: true, dependencies: { [HOST_PACKAGE]: version } }
  writeText(join(dir, 'package.json'), jsonText(manifest))
  await resolveWith({}, `--config.pnpmfile=${packagePath('dist/host/acquire/pin-hook.js')}`)
  await resolveWith(highestFloors(join(dir, 'pnpm-lock.yaml')))
}

/** Packages may declare different floors for one dependency; the host needs a single copy that suits all. */
function highestFloors(lockfile: string): Record<string, string> {
  const { packages } = parseYaml(readFileSync(lockfile, 'utf8'), lockfile) as { packages: object }
  const floors: Record<string, string> = {}
  for (const key of Object.keys(packages)) {
    const [, name, version] = /^(@deepseek-ai\/[^@]+)@(.+)$/.exec(key) ?? []
    if (name && version && semver.gte(version, floors[name] ?? version)) floors[name] = version
  }
  return floors
}
