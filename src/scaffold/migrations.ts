import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { packAsItIs } from '../build/pack.ts'
import { type Change, textChange } from '../home/plan/changes.ts'
import { type Plugin, installedPackage, readManifest } from '../project/plugin.ts'
import { badInput, unlessBroken } from '../util/errors.ts'
import { digest, readText, withoutBom } from '../util/files.ts'
import { PLATFORM_PACKAGE, packagePath } from '../util/paths.ts'
import { run } from '../util/process.ts'
import semver from '../vendor/semver.ts'
import { lineEndOf } from './edits.ts'
import { VENDORED, WORKFLOW, filledIn, readTemplate } from './templates.ts'

/** What one migration would do. Nothing is written until all have been planned. */
export interface Migrated {
  title: string
  changes: Change[]
  /** What is left for the author, where their edits stand in the way. */
  note?: string
}

type Migration = (plugin: Plugin) => Migrated[]

/** Replaces a file that is as an earlier release's template wrote it. `digests` are of those, with the plugin's name taken out. */
function replaceOldTemplate(
  template: string,
  file: string,
  digests: string[],
  title: string,
  advice: string,
  isOld: RegExp,
): Migration {
  return ({ dir, name }) => {
    const path = join(dir, file)
    const fresh = filledIn(readTemplate(template)[file] ?? '', name)
    const before = readText(path)
    if (before === undefined || !isOld.test(before)) return []
    const asTemplate = withoutBom(before).replaceAll('\r\n', '\n').replaceAll(name, 'dsh-my-plugin')
    if (!digests.includes(digest(asTemplate)))
      return [{ title, changes: [], note: `${file} is your own, so it stays. ${advice}` }]
    return [{ title, changes: textChange(path, before, fresh.replaceAll('\n', lineEndOf(before))) }]
  }
}

/** Only for a plugin that `new` or `init` has set up, which shows by its copy of dsh-dev. */
function addAgentNotes({ dir, name }: Plugin): Migrated[] {
  const path = join(dir, 'AGENTS.md')
  if (existsSync(path) || !existsSync(join(dir, VENDORED))) return []
  const text = filledIn(readTemplate('common')['AGENTS.md'] ?? '', name)
  return [{ title: 'Notes for coding agents', changes: textChange(path, undefined, text) }]
}

const NEW_NODE = 'A workflow on Node 26'
const SET_NODE = 'Set its node-version to 26, which dsh-dev needs.'
const HAS_OLD_NODE = /^(?=[^]*hosts --matrix)[^]*node-version: ['"]?2[0-5]\b/

/** Oldest first. Each can safely run twice, so there is no record of which have run. */
const MIGRATIONS: Migration[] = [
  replaceOldTemplate(
    'common',
    'tsconfig.json',
    ['3330fc69fc31b529'],
    'Types for CSS, images and JSON',
    'For imports of CSS and images, add "dsh-dev-platform/client" to its types.',
    /^(?![^]*dsh-dev-platform\/client)[^]*\.dsh-host/,
  ),
  replaceOldTemplate(
    'web-ui',
    'src/index.ts',
    ['b3ed12186cd46fc4'],
    'A channel that works on every host',
    'connection.rpc.handle throws on DSH 0.2: use serveChannel of dsh-dev-platform/kit.',
    /connection\.rpc\.handle\(/,
  ),
  replaceOldTemplate(
    'common',
    WORKFLOW,
    ['ae0300b3cf0e0742'],
    'A workflow with a host matrix, shards, a scheduled run and releases',
    `The new one is in ${PLATFORM_PACKAGE}/templates/common.`,
    /^(?![^]*hosts --matrix)[^]*npm run surface/,
  ),
  replaceOldTemplate(
    'common',
    '.c8rc.json',
    ['d0fdb4dc086bbbc3'],
    'Coverage that shows the lines which did not run',
    'Drop exclude-after-remap, and include lib/** in place of src/**.',
    /exclude-after-remap/,
  ),
  replaceOldTemplate(
    'common',
    '.gitignore',
    ['32f0bdb100f1ee94'],
    'A .gitignore that leaves src/lib and src/reports in git',
    'Write /lib/ and /reports/ in it.',
    /^lib\/\r?\nreports\/\r?$/m,
  ),
  addAgentNotes,
  replaceOldTemplate('common', WORKFLOW, ['37aabf922a498b7c'], NEW_NODE, SET_NODE, HAS_OLD_NODE),
  // The one that init writes differs from plugin to plugin, so it cannot be told from one that was edited.
  replaceOldTemplate('common', '.github/workflows/dsh-dev.yml', [], NEW_NODE, SET_NODE, HAS_OLD_NODE),
  replaceOldTemplate(
    'common',
    '.vscode/launch.json',
    ['50c459bfcd2364cc'],
    'A launch file that waits while a host is downloaded',
    'Add "timeout": 0 beside its attachSimplePort.',
    /^(?![^]*"timeout")(?=[^]*dsh-dev)[^]*attachSimplePort/,
  ),
]

export function planMigrations(plugin: Plugin): Migrated[] {
  return MIGRATIONS.flatMap((migration) => migration(plugin))
}

/** The plugin's own copy of dsh-dev, if that is not this one. */
export async function planVendoredCopy({ dir }: Plugin, scratch: string): Promise<Migrated[]> {
  const path = join(dir, VENDORED)
  // If this dsh-dev was installed from that copy, it has no newer one to give.
  if (!existsSync(path) || installedFrom(dir)) return []
  const theirs = (await run(['tar', '-xzOf', path, 'package/package.json'])).stdout
  const version = unlessBroken(() => JSON.parse(theirs).version) ?? '0.0.0'
  const ours = readManifest(packagePath()).version ?? ''
  if (semver.gt(version, ours))
    throw badInput(
      'NEWER_COPY',
      `The plugin has dsh-dev ${version}, and this is ${ours}.`,
      'Run upgrade from a newer dsh-dev.',
    )
  const from = await packAsItIs(packagePath(), scratch)
  return readFileSync(from).equals(readFileSync(path))
    ? []
    : [{ title: `dsh-dev ${ours} in ${VENDORED}`, changes: [{ kind: 'copy', from, path }] }]
}

function installedFrom(dir: string): boolean {
  return installedPackage(dir, PLATFORM_PACKAGE) === packagePath() && packagePath().includes('/node_modules/')
}
