import { existsSync, globSync, readFileSync, readdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { lastLines } from '../../report/terminal.ts'
import { type DevError, machineLacks } from '../../util/errors.ts'
import { digest, jsonText, readText, remove, writeText } from '../../util/files.ts'
import { makeFolderOnce } from '../../util/lock.ts'
import { cachePath } from '../../util/paths.ts'
import { run } from '../../util/process.ts'
import { HOST_PACKAGE, HOST_SCOPE, lockedVersions } from '../acquire/locks.ts'
import { type Row, parseRows } from '../rows.ts'
import { linkHostPackages } from './package-links.ts'
import { traitsOf } from './traits.ts'

interface Program {
  version: string
  command: string[]
}

interface Surveyed {
  surveyDir: string
}

/** As much of a `Host` as it takes to list its packages. */
export interface SurveyedHost extends Surveyed {
  version: string
}

const WEB_ROWS = 'web-row-ids.json'
const ROW_PACKAGES = 'packages-of-rows.json'
const MAKES_LINKS = 'makes-package-links'
const IS_PACKED = 'is-packed'

/** A wrapper may start other programs first, so the last one to write this is the host. */
const NOTE_ENTRY = `import { writeFileSync } from 'node:fs'
if (process.argv[1]) writeFileSync(process.env.DSH_HOME + '/entry', process.argv[1])`

/**
 * Lets the host initialize an empty home, once. That home shows, for any kind of installation, where
 * its packages are and what a new profile looks like.
 */
export async function surveyHost(host: Program): Promise<string> {
  const surveyDir = cachePath(
    'surveys',
    digest(WEB_ROWS, ROW_PACKAGES, host.version, realpathSync(host.command.at(-1) ?? '')),
  )
  // A reinstalled dsh leaves the old survey's links dangling.
  const isPacked = (): boolean => existsSync(join(surveyDir, IS_PACKED))
  if (existsSync(surveyDir) && !isPacked() && !hostPackageVersion({ surveyDir }, HOST_PACKAGE)) remove(surveyDir)
  await makeFolderOnce(surveyDir, async (draft) => {
    const preload = `--import=data:text/javascript,${encodeURIComponent(NOTE_ENTRY)}`
    const env = { ...process.env, DSH_HOME: draft, NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${preload}` }
    const dump = await run([...host.command, '--profile', 'web', '--dump-config'], {
      cwd: draft,
      env,
      timeoutMs: 60_000,
    })
    if (!dump.ok) throw cannotDrive(host, 'create a profile', lastLines(dump.output, 5))
    const rows = parseRows(dump.stdout, "the host's --dump-config")
    writeText(join(draft, WEB_ROWS), jsonText(rows.flatMap(({ id }) => id ?? [])))
    const { outboundRows } = traitsOf(host.version)
    const packages = packagesOfRows(rows.filter(({ id = '' }) => !outboundRows.test(id)))
    writeText(join(draft, ROW_PACKAGES), jsonText([...new Set(packages)]))
    const modules = hostModules({ surveyDir: draft })
    const entry = readText(join(draft, 'entry'))
    // Only its own runtime can read such a path.
    if (entry && !existsSync(entry)) return writeText(join(draft, IS_PACKED), '')
    if (existsSync(modules)) writeText(join(draft, MAKES_LINKS), '')
    else if (entry) linkHostPackages(entry, modules)
    if (!hostPackageVersion({ surveyDir: draft }, HOST_PACKAGE)) {
      throw cannotDrive(host, 'list its packages', `What it runs is not the Node package ${HOST_PACKAGE}.`)
    }
  })
  if (isPacked()) throw packedError(host)
  return surveyDir
}

function packedError({ version }: Program): DevError {
  return machineLacks(
    'HOST_PACKED',
    `DSH ${version} runs from an archive, as DSH Desktop's does, and dsh-dev cannot read its packages there.`,
    [
      'Nothing was changed.',
      `Pass --host-version ${version}, and give a home of its own to a command that takes --dsh-home.`,
      'To add the plugin to Desktop, quit it and run "dsh plugin --profile desktop add" with a tarball.',
    ].join(' '),
  )
}

/** At any depth, since groups and presets hold rows in their config. */
function packagesOfRows(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return []
  const { id, name, disabled } = value as Row
  if (disabled === true) return []
  const own = id && typeof name === 'string' && name.startsWith(HOST_SCOPE) ? [name] : []
  return [...own, ...Object.values(value).flatMap(packagesOfRows)]
}

/** The packages of the web profile's rows, but for those that are switched off. */
export function rowPackages(host: Surveyed): string[] {
  return JSON.parse(readFileSync(join(host.surveyDir, ROW_PACKAGES), 'utf8'))
}

export function cannotDrive(host: Program, step: string, detail: string): DevError {
  return machineLacks(
    'HOST_UNSUPPORTED',
    `dsh-dev cannot drive DSH ${host.version}: it failed to ${step}, with none of your plugins in it.\n${detail}`,
    `Nothing was changed. Pass --host-version with a locked host: ${lockedVersions().join(', ')}.`,
  )
}

/** A `node_modules` folder that holds every package of the host. */
export function hostModules(host: Surveyed): string {
  return join(host.surveyDir, 'profiles/node_modules')
}

/** Whether the host fills such a folder in every home that it starts in. */
export function makesPackageLinks(host: Surveyed): boolean {
  return existsSync(join(host.surveyDir, MAKES_LINKS))
}

function hostPackageVersion(host: Surveyed, name: string): string | undefined {
  const manifest = readText(join(hostModules(host), name, 'package.json'))
  return manifest && JSON.parse(manifest).version
}

/** The host's own packages, those that only its page has included, with their versions. */
export function hostPackages(host: SurveyedHost): Record<string, string> {
  const installed = readdirSync(join(hostModules(host), HOST_SCOPE)).map((name) => HOST_SCOPE + name)
  return Object.fromEntries([
    ...traitsOf(host.version).pagePackages.map((name) => [HOST_SCOPE + name, host.version]),
    ...installed.flatMap((name) => {
      const version = hostPackageVersion(host, name)
      return version ? [[name, version]] : []
    }),
  ])
}

/** The ids that match, among the rows of a new web profile. Hosts rename and add rows. */
export function hostRowIds(host: Surveyed, pattern: RegExp = /^/): string[] {
  const ids: string[] = JSON.parse(readFileSync(join(host.surveyDir, WEB_ROWS), 'utf8'))
  return ids.filter((id) => pattern.test(id))
}

/** A file of the web profile, as this host writes it when it is new. */
export function newProfileFile(host: Surveyed, name: string): string {
  return readFileSync(join(host.surveyDir, 'profiles/web', name), 'utf8')
}

/** That file of each host that has run on this machine, for a command that needs no host. */
export function newProfileFilesInCache(name: string): string[] {
  const surveys = cachePath('surveys')
  return globSync(`*/profiles/web/${name}`, { cwd: surveys }).flatMap((path) => readText(join(surveys, path)) ?? [])
}
